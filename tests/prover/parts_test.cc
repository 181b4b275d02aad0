// The prover's whole-set shortcuts and containers, each against a plain way of doing the same.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "adjudicator/board/board.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/prover/proofs/choices.h"
#include "adjudicator/prover/proofs/reach.h"
#include "adjudicator/prover/proofs/regions.h"
#include "adjudicator/prover/search/bucket_queue.h"
#include "adjudicator/prover/search/position_table.h"
#include "adjudicator/prover/wins/guided/travel.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

TEST(SetAttacks, EqualTheUnionOfEachPiecesAttacks) {
  Dice dice(1);
  for (int round = 0; round < 2000; ++round) {
    const Bitboard open = dice.Bits() | dice.Bits();
    const Bitboard from = dice.Bits() & (open << 9) & (open >> 7) & ~open;
    for (Role role : {kKnight, kBishop, kRook, kQueen, kKing}) {
      Bitboard expected = 0;
      for (Square square : Squares(from)) expected |= Attacks(role, kWhite, square, ~open);
      ASSERT_EQ(SetAttacks(role, from, open), expected);
    }
  }
}

TEST(FloodForward, EqualsStepByStep) {
  Dice dice(2);
  for (int round = 0; round < 2000; ++round) {
    const Color color = dice.AnyColor();
    const Bitboard open = dice.Bits() | dice.Bits();
    const Bitboard seeds = dice.Bits() & ~open;
    Bitboard expected = seeds;
    for (int step = 0; step < 7; ++step) expected |= Forward(color, expected) & open;
    ASSERT_EQ(FloodForward(color, seeds, open), expected);
  }
}

TEST(Reach, HoldsThroughoutRandomGames) {
  Dice dice(3);
  for (Variant variant : {Variant::kStandard, Variant::kAtomic, Variant::kAntichess,
                          Variant::kHorde, Variant::kKingOfTheHill}) {
    for (int round = 0; round < 300; ++round) {
      const Position start = ComposedPosition(dice, variant, 6);
      if (Checkers(start, Opponent(start.turn))) continue;
      const Reach reach = FindReach(start);
      for (const Position& pos : RandomGame(dice, start, 40)) {
        ASSERT_EQ(reach.never_moves & ~pos.Occupied(), 0) << WriteFen(start);
        for (Color color : kColors) {
          const Reach::Side& side = reach.sides[color];
          ASSERT_EQ(pos.Men(color, kPawn) & ~side.may_stand[kPawn], 0) << WriteFen(start);
          ASSERT_EQ(pos.Men(color) & ~side.MayStandBesidesKing() & ~side.may_stand[kKing], 0)
              << WriteFen(start);
        }
      }
    }
  }
}

Choices ListedChoices(const Position& pos) {
  Choices listed;
  for (Move move : LegalMoves(pos)) {
    if (move.kind == MoveKind::kPromotion && move.role != kQueen) continue;
    // The generator hands over these captures one by one, like the moves of pieces.
    const bool single = move.kind == MoveKind::kEnPassant ||
                        (pos.variant == Variant::kAtomic && pos.IsCapture(move));
    const bool by_pawn = move.kind != MoveKind::kDrop && Has(pos.Men(kPawn), move.from);
    ++(by_pawn && !single ? listed.pawn_moves : listed.piece_moves);
  }
  return listed;
}

TEST(Choices, NeverExceedTheLegalMovesAndEqualThemWhenFew) {
  for (Variant variant : kVariants) {
    for (const Position& pos : AssortedPositions(variant, 1500)) {
      const Choices listed = ListedChoices(pos);
      const auto [counted, evident] = WithPolicy(variant, [&]<typename V>(V) {
        return std::pair(CountChoices<V>(pos, Choices::kFewMoves),
                         EvidentChoices<V>(pos)[pos.turn]);
      });
      ASSERT_EQ(counted.IsEmpty(), listed.IsEmpty()) << WriteFen(pos);
      if (counted.IsNarrow(Choices::kFewMoves)) {
        ASSERT_EQ(counted.piece_moves, listed.piece_moves) << WriteFen(pos);
        ASSERT_EQ(counted.pawn_moves, listed.pawn_moves) << WriteFen(pos);
      }
      if (Checkers(pos, pos.turn)) continue;
      ASSERT_LE(evident.piece_moves, listed.piece_moves) << WriteFen(pos);
      ASSERT_LE(evident.pawn_moves, listed.pawn_moves) << WriteFen(pos);
    }
  }
}

TEST(PositionTable, TellsPositionsApartExactlyAsItGrows) {
  const SearchLimits limits;
  Budget budget(limits);
  PositionTable table(10'000);
  table.Reset(false);
  std::set<std::pair<std::string, Square>> seen;
  for (Position pos : AssortedPositions(Variant::kCrazyhouse, 3000)) {
    pos.halfmove_clock = 0;
    pos.move_number = 1;
    ASSERT_TRUE(table.MakeRoom(1, budget));
    ASSERT_EQ(table.Add(pos, PositionTable::kNone, {}) != PositionTable::kNone,
              seen.emplace(WriteFen(pos), pos.en_passant).second);
  }
  EXPECT_FALSE(table.MakeRoom(10'000, budget));
}

TEST(PositionTable, OpensAPositionAgainOnlyForALowerClock) {
  PositionTable table(10);
  table.Reset(true);
  Position pos = StartPosition(Variant::kStandard);
  for (const auto& [clock, is_new] : {std::pair{5, true}, {6, false}, {4, true}, {4, false}}) {
    pos.halfmove_clock = clock;
    EXPECT_EQ(table.Add(pos, PositionTable::kNone, {}) != PositionTable::kNone, is_new) << clock;
  }
}

TEST(BucketQueue, GivesTheLowestRankAndThenTheNewest) {
  Dice dice(4);
  BucketQueue<int> queue(500);
  queue.Reset();
  std::vector<std::pair<int, int>> expected;
  for (int item = 0; item < 500; ++item) {
    expected.emplace_back(dice.Below(100) * 10, -item);
    queue.Push(expected.back().first, item);
  }
  std::ranges::sort(expected);
  for (const auto& [rank, negated_item] : expected) {
    ASSERT_EQ(queue.LowestRank(), rank);
    ASSERT_EQ(queue.Pop(), -negated_item);
  }
  EXPECT_TRUE(queue.empty());
}

}  // namespace
}  // namespace flagfall
