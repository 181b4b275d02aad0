// What `flagfall judge` shows a person.
#pragma once

#include <string>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/analysis.h"

namespace flagfall {

// The verdict on `winner` and its reason, then the line in SAN or the blockade on a board.
std::string DescribeEvidence(const Position& pos, const Analysis& analysis, Color winner);

// In Horde, a mate that White's sufficient material can form. Otherwise nothing.
std::string DrawMatingPattern(const Position& pos, Color winner);

// A grid of how many men of each side bear on each square, then those men by name.
std::string DrawControlMap(const Position& pos);
// The same as a JSON object, by square and side.
std::string ControlMapJson(const Position& pos);

}  // namespace flagfall
