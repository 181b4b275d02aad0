// Positions on which timeout rules go wrong: every class on the boundary of the Horde table, the
// small material classes of each variant, pawn walls, forced lines, en passant and castling.
#pragma once

#include <cstdint>
#include <vector>

#include "adjudicator/check/referee.h"

namespace flagfall {

struct QuestionOptions {
  std::vector<Variant> variants = {};
  uint64_t seed = 1;  // The same seed gives the same questions on every machine.
  // 0 gives one round, with each class once. A smaller count samples that round, and a larger one
  // adds rounds.
  size_t count = 0;
  bool both_sides = false;  // As in Question.
};

std::vector<Question> GenerateQuestions(const QuestionOptions& options);

// Validates `setup`, and says whether a server could meet it at a flag: the game is not over, and
// there is at most one checker.
bool MakeAskable(Position& setup);

}  // namespace flagfall
