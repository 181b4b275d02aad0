#include "adjudicator/notation/moves.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "adjudicator/board/board.h"
#include "adjudicator/notation/names.h"
#include "tests/board/plain_rules.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

// Empty when the board and the plain rules agree about everything in the position.
std::string Disagreement(const Position& pos) {
  const MoveList moves = LegalMoves(pos);
  const std::vector<plain::Step> steps = plain::LegalSteps(pos);
  if (moves.size() != steps.size() || Perft(pos, 1) != steps.size()) return "the number of moves";
  for (const auto& [move, after] : steps) {
    if (std::ranges::count(moves, move) != 1 || !IsLegal(pos, move)) {
      return "the legality of " + WriteUci(pos.variant, move);
    }
    if (Played(pos, move) != after) return "the result of " + WriteUci(pos.variant, move);
  }
  // Only standard chess has a test of one move that does not ask the generator.
  for (Square from : Squares(kStandardChess.Has(pos.variant) ? pos.Men(pos.turn) : 0)) {
    for (Square to : Squares(QueenAttacks(from, 0) | KnightAttacks(from))) {
      const Move move{from, to, pos.RoleAt(from), MoveKind::kNormal};
      if (IsLegal(pos, move) && !std::ranges::count(moves, move)) {
        return "the illegality of " + WriteUci(pos.variant, move);
      }
    }
  }
  if (InCheck(pos) != plain::InCheck(pos, pos.turn)) return "check";
  const Ending ending = EndingOf(pos);
  const Ending expected = plain::EndingOf(pos);
  if (ending.kind != expected.kind || ending.IsWonBy(kWhite) != expected.IsWonBy(kWhite)) {
    return "the ending";
  }
  return "";
}

uint64_t PlainPerft(const Position& pos, int depth) {
  if (depth == 0) return 1;
  uint64_t leaves = 0;
  for (const plain::Step& step : plain::LegalSteps(pos))
    leaves += PlainPerft(step.after, depth - 1);
  return leaves;
}

TEST(Attacks, MatchRayWalking) {
  Dice dice(1);
  for (Square from : Squares(kAllSquares)) {
    for (int round = 0; round < 100; ++round) {
      const Bitboard some = dice.Bits();
      const Bitboard occupied = round % 2 ? some : some & dice.Bits();
      const Color color = dice.AnyColor();
      for (Role role : kRoles) {
        ASSERT_EQ(Attacks(role, color, from, occupied), plain::Attacks(role, color, from, occupied))
            << RoleName(role) << " on " << SquareName(from) << " among " << occupied;
      }
    }
  }
}

TEST(Attacks, BetweenIsWhatWouldBlockAQueenAndLiesOnTheLine) {
  for (Square from : Squares(kAllSquares)) {
    for (Square to : Squares(kAllSquares)) {
      const bool aligned = Has(plain::Attacks(kQueen, kWhite, from, 0), to);
      Bitboard blockers = 0;
      for (Square square : Squares(aligned ? plain::Attacks(kQueen, kWhite, from, 0) : 0)) {
        if (!Has(plain::Attacks(kQueen, kWhite, from, Bit(square)), to)) blockers |= Bit(square);
      }
      ASSERT_EQ(Between(from, to), blockers);
      const Bitboard segment = blockers | Bit(from) | Bit(to);
      ASSERT_EQ(LineThrough(from, to) & segment, aligned ? segment : 0);
    }
  }
}

TEST(Moves, MatchThePlainRulesInEveryVariant) {
  for (Variant variant : kVariants) {
    for (const Position& pos : AssortedPositions(variant, 2000)) {
      ASSERT_EQ(Disagreement(pos), "") << VariantKey(variant) << ' ' << WriteFen(pos);
    }
  }
}

TEST(Moves, MatchThePlainRulesOnSmallBoards) {
  Dice dice(2);
  for (int round = 0; round < 3000; ++round) {
    Position setup;
    setup.files = dice.Between(1, 8);
    setup.ranks = dice.Between(2, 8);
    AddMissingKings(dice, kAllSquares, kAllSquares, setup);
    for (int men = dice.Below(10); men > 0; --men) {
      const Color color = dice.AnyColor();
      PutSomewhere(dice, color, men % 2 ? kPawn : dice.Pick(kPocketRoles), kAllSquares, setup);
    }
    if (!Accepted(setup)) continue;
    for (const Position& pos : RandomGame(dice, setup, 8)) {
      ASSERT_EQ(Disagreement(pos), "") << WriteFen(pos);
    }
  }
}

TEST(Moves, MasksSelectFromTheFullList) {
  Dice dice(3);
  for (Variant variant : kVariants) {
    for (const Position& pos : AssortedPositions(variant, 1000)) {
      const Bitboard from = dice.Bits();
      MaskedMoveList masked(from, dice.Bits());
      FindLegalMoves(pos, masked);
      std::vector<Move> expected;
      std::ranges::copy_if(LegalMoves(pos), std::back_inserter(expected), [&](Move move) {
        return Has(masked.to_mask, move.to) &&
               (move.kind == MoveKind::kDrop || Has(from, move.from));
      });
      ASSERT_TRUE(std::ranges::is_permutation(masked, expected)) << WriteFen(pos);
    }
  }
}

TEST(Moves, TheListHoldsTheMostCrowdedPositions) {
  for (const auto& [variant, fen, at_least] : {
           std::tuple{Variant::kStandard, "QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w", 257U},
           {Variant::kHorde, "QQQQQQnk/Q5nn/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQQ w", 257U},
           {Variant::kCrazyhouse, "QQQQQQnk/Q5nn/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ/PNBRQ w", 430U},
           {Variant::kCrazyhouse, "7k/8/8/8/8/8/8/K7/PNBRQ w", 299U},
           {Variant::kAntichess, "nnnnnnnn/PPPPPPPP/8/8/8/8/8/8 w", 70U},
       }) {
    const Position pos = Fen(fen, variant);
    EXPECT_GE(LegalMoves(pos).size(), at_least) << fen;
    EXPECT_EQ(Disagreement(pos), "") << fen;
  }
}

TEST(Perft, CountsTheWellKnownStart) {
  EXPECT_EQ(Perft(StartPosition(Variant::kStandard), 0), 1);
  EXPECT_EQ(Perft(StartPosition(Variant::kStandard), 4), 197'281);
}

TEST(Perft, MatchesThePlainRulesWhereRightsAndGoalsMeet) {
  for (Variant variant : kVariants) {
    const Position& start = StartPosition(variant);
    EXPECT_EQ(Perft(start, 3), PlainPerft(start, 3)) << VariantKey(variant);
  }
  for (const auto& [variant, fen] : {
           std::pair{Variant::kStandard, "r3k2r/1P6/8/2pP4/8/8/6p1/R3K2R w KQkq c6"},
           {Variant::kStandard, "8/2p5/8/KP5r/5p1k/8/4P3/1R6 w"},
           {Variant::kChess960, "1r4kr/8/8/8/8/8/8/qRK2R2 w BFbh"},
           {Variant::kKingOfTheHill, "8/8/3k4/8/8/2K5/r7/7R w"},
           {Variant::kThreeCheck, "4k2r/8/8/8/8/8/4N3/R3K3 w Qk - 1+2"},
           {Variant::kAntichess, "1k6/P1p5/8/1P6/8/8/6p1/5K2 b"},
           {Variant::kAtomic, "r7/8/8/2pP4/8/8/5k2/R3K2R w KQ c6"},
           {Variant::kHorde, "4k2r/3p4/8/4P3/1p6/2p5/P7/1P1P4 w k"},
           {Variant::kRacingKings, "8/1k4K1/8/8/8/8/1n4R1/2b2N2 w"},
           {Variant::kCrazyhouse, "4k2r/1P6/8/8/8/8/8/R3Kq~2/n w Qk"},
       }) {
    const Position pos = Fen(fen, variant);
    EXPECT_EQ(Perft(pos, 3), PlainPerft(pos, 3)) << fen;
  }
}

}  // namespace
}  // namespace flagfall
