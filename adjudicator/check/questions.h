// Positions on which timeout rules go wrong: every class on the boundary of the Horde table, the
// small material classes of each variant, pawn walls, forced lines, en passant and castling.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "adjudicator/check/referee.h"

namespace flagfall {

// A `count` of 0 gives one round, with each class once. A smaller count samples that round, and a
// larger one adds rounds. The same seed gives the same questions on every machine.
std::vector<Question> GenerateQuestions(std::span<const Variant> variants, uint64_t seed,
                                        size_t count = 0);

// Validates `setup`, and says whether a server could meet it at a flag: the game is not over, and
// there is at most one checker.
bool MakeAskable(Position& setup);

}  // namespace flagfall
