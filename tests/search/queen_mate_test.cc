// The prover drops a line that does not replay, which would hide a fault in this search.
#include "adjudicator/prover/wins/queen_mate.h"

#include <gtest/gtest.h>

#include <vector>

#include "adjudicator/board/board.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

bool Mates(const Position& start, const Goal& goal) {
  const SearchLimits limits;
  Budget budget(limits);
  Rng rng;
  std::vector<Move> line;
  if (!FindQueenMate(start, goal, rng, budget, line)) return false;
  Position pos = start;
  for (Move move : line) {
    if (goal.IsPastLimit(pos) || !IsLegal(pos, move)) {
      ADD_FAILURE() << "an illegal move from " << WriteFen(start);
      return false;
    }
    Play(pos, move);
  }
  EXPECT_TRUE(EndingOf(pos).IsWonBy(goal.winner)) << WriteFen(start);
  return true;
}

TEST(QueenMate, GivesOnlyLinesThatWinAndFindsMost) {
  int queens = 0;
  int wins = 0;
  for (const Position& pos : AssortedPositions(Variant::kStandard, 3000)) {
    if (EndingOf(pos).IsOver()) continue;
    for (Color winner : kColors) {
      Mates(pos, {winner, pos.halfmove_clock + 5});
      const bool mates = Mates(pos, {winner, 0});
      queens += pos.Men(winner, kQueen) != 0;
      wins += mates && pos.Men(winner, kQueen);
    }
  }
  EXPECT_GT(wins, queens * 3 / 4);
}

TEST(QueenMate, FreesAPawnAndPromotesIt) {
  EXPECT_TRUE(Mates(Fen("6k1/5ppp/8/8/8/8/5PPP/R5K1 b"), {kWhite, 0}));
  // The king's square in the plan is the one on which the pawn stands.
  Mates(Fen("1r2rR1k/4P2p/8/6Q1/3pP1P1/pP5P/K2N4/8 b"), {kBlack, 0});
}

}  // namespace
}  // namespace flagfall
