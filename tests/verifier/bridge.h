// Lets tests that are written for the project's board put the checker's parts to the same proof.
#pragma once

#include <cstdint>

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

// The names of all of them.
std::span<const char* const> MaterialLemmaNames();

}  // namespace flagfall
