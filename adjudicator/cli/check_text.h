// What `flagfall check` shows a person.
#pragma once

#include <string>

#include "adjudicator/check/outcome.h"

namespace flagfall {

// The FEN, the board, and the ruling, proof or winning line. Every line is indented.
std::string DescribeCheckEvidence(const CheckEvidence& evidence);

// "name:line: message", with the evidence under it unless `brief`.
std::string DescribeOutcome(const std::string& name, const Outcome& outcome, bool brief = false);

}  // namespace flagfall
