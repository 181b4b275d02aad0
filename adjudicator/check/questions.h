// What is asked of a timeout rule, and where the questions come from.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "adjudicator/board/position.h"
#include "adjudicator/material/army.h"

namespace flagfall {

struct Question {
  Position pos;
  Color side = kWhite;
  // Could either side win? If not, the position is dead. `side` is then the one that the evidence
  // is about.
  bool both_sides = false;

  Question ForOpponent() const { return {pos, Opponent(side), both_sides}; }
};

// The material of a question, by which mistakes are told apart.
// Pieces in hand count, and so do kings that are ordinary pieces, as queens.
struct Forces {
  Army own;  // Of the side that is asked about.
  Army other;

  static Forces Of(const Question& question);

  int Size() const { return own.Size() + other.Size(); }
  Forces WithShadesSwapped() const { return {own.WithShadesSwapped(), other.WithShadesSwapped()}; }
  // Promotions and an exchange of the shades allowed.
  bool Include(const Forces& fewer) const;
};

struct QuestionOptions {
  std::vector<Variant> variants = {};
  uint64_t seed = 1;  // The same seed gives the same questions on every machine.
  // 0 gives one round, with each class once. A smaller count samples that round, and a larger one
  // adds rounds.
  size_t count = 0;
  bool both_sides = false;  // As in Question.
};

// Positions on which timeout rules go wrong: every class on the boundary of the Horde table, the
// small material classes of each variant, pawn walls, forced lines, en passant and castling.
std::vector<Question> GenerateQuestions(const QuestionOptions& options);

// Validates `setup`, and says whether a server could meet it at a flag: the game is not over, and
// there is at most one checker.
bool MakeAskable(Position& setup);

// The questions that are one step from another. All of them may be put to a child.

// With one piece, one pair of locked pawns or one right fewer.
std::vector<Question> SimplerQuestions(const Question& question);

// The positions along a winning line, the last first.
std::vector<Question> LaterQuestions(Question question, std::span<const Move> line);

// With one more piece, a pawn for a piece, or the other colours, shades or turn. They depend on the
// question alone, not on --seed.
std::vector<Question> VariedQuestions(const Question& question);

}  // namespace flagfall
