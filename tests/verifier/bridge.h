// Lets tests that are written for the project's board put the checker's parts to the same proof.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "adjudicator/board/position.h"
#include "adjudicator/verifier/material.h"
#include "adjudicator/verifier/rules.h"
#include "tests/material/enumeration.h"

namespace flagfall {

verifier::Position ForChecker(const Position& pos);

// By the checker's rules.
uint64_t CheckerPerft(const verifier::Position& pos, int depth);

// Whether any of the checker's material lemmas holds.
DeniesWin CheckerDeniesWin();

struct HordeTableTrial {
  int classes = 0;
  std::string failure;  // The first two armies that can form a mate.
};

// Where `denies` says that up to three white pieces cannot mate against up to `most_black` black
// ones, has the checker try to set up a mate with the king on one of `king_squares`.
HordeTableTrial TryHordeTable(Bitboard king_squares, int most_black, const DeniesWin& denies);

// The names of the checker's material lemmas.
std::span<const char* const> MaterialLemmaNames();

}  // namespace flagfall
