// Moving many positions at once, against moving each by itself.
#include <gtest/gtest.h>

#include <set>
#include <string>

#include "adjudicator/board/board.h"
#include "adjudicator/prover/search/king_sweep.h"
#include "adjudicator/prover/search/position_graph.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

Position WithKingOn(Position rest, Color color, Square square) {
  rest.Put(color, kKing, square);
  return rest;
}

std::string BoardOf(Position pos) {
  pos.move_number = 1;
  return WriteFen(pos);
}

TEST(KingSweep, MakesExactlyTheLegalMoves) {
  Dice dice(1);
  for (int round = 0; round < 400; ++round) {
    Position rest = ComposedPosition(dice, Variant::kStandard, 9);
    const Color swept_side = dice.AnyColor();
    rest.castling_files = {};
    rest.Remove(rest.Men(swept_side, kKing));
    const Bitboard passed = rest.en_passant == kNoSquare ? 0 : Bit(rest.en_passant);
    Bitboard squares = 0;
    std::set<std::string> expected;
    for (Square square : Squares(dice.Bits() & dice.Bits() & ~rest.Occupied() & ~passed)) {
      const Position pos = WithKingOn(rest, swept_side, square);
      if (Checkers(pos, Opponent(pos.turn))) continue;
      squares |= Bit(square);
      ASSERT_TRUE(!InCheck(pos) || Has(MayBeCheck(rest, swept_side), square)) << WriteFen(pos);
      for (Move move : LegalMoves(pos)) expected.insert(BoardOf(Played(pos, move)));
    }
    MoveList moves;
    ListSweptMoves(rest, moves);
    std::set<std::string> found;
    SweepMoves(rest, swept_side, squares, moves, [&](const Position& next, Bitboard reached, Move) {
      for (Square square : Squares(reached))
        found.insert(BoardOf(WithKingOn(next, swept_side, square)));
      return false;
    });
    ASSERT_EQ(found, expected) << "round " << round;
  }
}

TEST(KingSweep, LeavesALineToEachPosition) {
  const SearchLimits limits;
  Budget budget(limits);
  const Position root = Fen("7k/2p5/8/1P3n2/8/8/8/4K3 w");
  PositionGraph graph(100'000, 100'000);
  graph.Reset(root, kWhite, false);
  for (uint32_t index = 0; graph.size() < 1500; ++index) {
    MoveList moves;
    ListSweptMoves(graph.RestAt(index), moves);
    ASSERT_TRUE(graph.MakeRoom(100, budget));
    SweepMoves(graph.RestAt(index), kWhite, graph[index].squares, moves,
               [&](const Position& next, Bitboard reached, Move move) {
                 graph.Add(next, reached, index, move, graph.LayoutOf(next));
                 return false;
               });
  }
  EXPECT_GT(graph.positions(), 3 * graph.size());
  for (uint32_t index = 0; index < graph.size(); index += 7) {
    for (Square square : Squares(graph[index].squares)) {
      Position pos = root;
      for (Move move : graph.LineTo(index, Bit(square))) {
        ASSERT_TRUE(IsLegal(pos, move)) << WriteFen(pos);
        Play(pos, move);
      }
      ASSERT_TRUE(pos.SameState(WithKingOn(graph.RestAt(index), kWhite, square))) << WriteFen(pos);
    }
  }
}

}  // namespace
}  // namespace flagfall
