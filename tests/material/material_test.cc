#include "adjudicator/material/material.h"

#include <gtest/gtest.h>

#include "adjudicator/board/board.h"
#include "adjudicator/material/antichess_stalemate.h"
#include "adjudicator/material/placement.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/prover.h"
#include "tests/material/enumeration.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

TEST(MaterialRules, NameWhyWhiteCannotWin) {
  using enum Variant;
  const struct {
    Variant variant;
    const char* fen;
    const char* rule;
  } cases[] = {
      {kStandard, "4k3/8/8/8/8/8/p7/4K3 w", "bare_king"},
      {kStandard, "qq2k3/8/8/8/8/8/8/1N2K3 w", "lone_knight"},
      {kStandard, "r3k3/8/8/8/8/8/8/1N2K3 w", "none"},
      {kChess960, "rb1qk3/8/8/8/8/8/8/B1B1K3 w", "bishops_of_one_shade"},
      {kStandard, "2b1k3/8/8/8/8/8/8/2B1K3 w", "none"},
      {kThreeCheck, "4k3/8/8/8/8/8/8/2B1K3 w", "none"},
      {kKingOfTheHill, "4k3/8/8/8/8/8/8/4K3 w", "none"},
      {kRacingKings, "8/8/8/8/8/8/k6K/8 w", "none"},
      {kCrazyhouse, "4k3/8/8/8/8/8/8/4K3[] w", "bare_king"},
      {kCrazyhouse, "4k3/8/8/8/8/8/8/4K3[n] w", "crazyhouse_lone_minor"},
      {kCrazyhouse, "4k3/8/8/8/8/8/8/4K3[p] w", "none"},
      {kCrazyhouse, "4k3/8/8/8/8/8/8/N~3K3[] w", "none"},
      {kCrazyhouse, "4k3/8/8/8/8/8/8/N3K3[b] w", "none"},
      {kHorde, "8/8/8/8/8/2Q5/8/k7 b", "no_horde_pattern"},
      {kHorde, "k7/ppP5/brp5/8/8/8/8/8 b", "none"},
      {kHorde, "8/8/8/8/4N3/B7/8/1kB5 w", "none"},
      {kAtomic, "4k3/8/8/8/8/8/8/R3K3 w", "atomic_too_few_to_mate"},
      {kAtomic, "R3k3/8/8/8/8/8/8/4K3 w", "none"},  // The rook takes the king.
      {kAtomic, "4k3/8/8/8/8/8/8/NN2K3 w", "atomic_too_few_to_mate"},
      {kAtomic, "4k3/8/8/8/8/8/8/B1B1K1B1 w", "atomic_too_few_to_mate"},
      {kAtomic, "2b1k3/8/8/8/8/8/8/B1B1K3 w", "atomic_bishops_never_meet"},
      {kAtomic, "kbK5/b7/B7/8/8/8/8/8 w", "none"},
      {kAntichess, "8/8/3n4/8/5N2/8/8/8 b", "antichess_knight_parity"},
      {kAntichess, "8/8/3n4/8/5N2/8/8/8 w", "none"},
      {kAntichess, "8/8/6b1/8/3P4/8/5B2/8 w", "antichess_untouchable_bishop"},
      {kAntichess, "8/8/6b1/8/8/8/5B2/RNQK4 w", "antichess_untouchable_bishop"},
      {kAntichess, "8/8/6b1/8/8/8/5BP1/8 w", "none"},
      {kAntichess, "8/8/2b3b1/8/8/5P2/5B2/8 w", "none"},  // A capture leads to the g-file.
      {kAntichess, "6bB/6P1/8/8/8/8/8/8 b", "none"},
  };
  for (const auto& [variant, fen, rule] : cases) {
    const Position pos = Fen(fen, variant);
    EXPECT_EQ(MaterialRuleKey(InsufficientMaterial(pos, kWhite)), rule) << fen;
    if (variant == kHorde) continue;
    EXPECT_EQ(MaterialRuleKey(InsufficientMaterial(WithColorsSwapped(pos), kBlack)), rule) << fen;
  }
  EXPECT_EQ(ExplainMaterialRule(MaterialRule::kAntichessKnightParity, kBlack),
            "White's knight can never capture Black's");
}

// With castling, en passant and pockets, and more men than can be enumerated.
TEST(MaterialRules, KeepHoldingAfterEveryMoveAndAgreeWithTheirShortcut) {
  Dice dice(1);
  int denied = 0;
  for (Variant variant : kVariants) {
    for (int round = 0; round < 3000; ++round) {
      const Position pos = ComposedPosition(dice, variant, 6);
      for (Color winner : kColors) {
        ASSERT_EQ(InsufficientMaterial(pos, winner), FindMaterialRule(pos, winner))
            << WriteFen(pos);
        if (!MaterialDeniesWin(pos, winner)) continue;
        ++denied;
        ASSERT_TRUE(StaysDenied(pos, winner)) << VariantKey(variant) << " " << WriteFen(pos);
      }
    }
  }
  EXPECT_GT(denied, 3000);
}

// Blocks one white move after another, until none is left or there are too many men.
Position GrowStalemate(RandomPlacer& random) {
  Position pos = {.variant = Variant::kAntichess};
  random.Place(pos, kWhite, kBishop, kDarkSquares & kEdges);
  random.Place(pos, kBlack, kBishop, kLightSquares & kRank8);
  while (Count(pos.Occupied()) < 12) {
    const MoveList moves = LegalMoves(pos);
    if (moves.empty() || pos.IsCapture(moves[0])) break;
    const Move move = moves[random.Below(moves.size())];
    const Bitboard step = (Between(move.from, move.to) & KingAttacks(move.from));
    const Square square = step ? First(step) : move.to;
    if (MoverOf(move) == kPawn && Has(kLightSquares, square) && random.OneIn(2)) {
      pos.Put(kBlack, kBishop, square);
    } else {
      const bool piece = Has(kBackRanks, square) || random.OneIn(5);
      pos.Put(kWhite, piece ? kRoles[1 + random.Below(5)] : kPawn, square);
    }
  }
  return pos;
}

TEST(MaterialRules, AnUntouchableBishopIsNeverClaimedInAnAntichessStalemate) {
  RandomPlacer random(1);
  int stalemates = 0;
  for (int round = 0; round < 20'000; ++round) {
    const Position pos = GrowStalemate(random);
    if (!EndingOf(pos).IsWonBy(kWhite)) continue;
    stalemates += Count(pos.Men(kWhite)) > 2;
    ASSERT_FALSE(MaterialDeniesWin(pos, kWhite)) << WriteFen(pos);
  }
  EXPECT_GT(stalemates, 500);
}

// Whether the prover wins some placement of these men, or a rule denies one.
bool IsDecidedByRuleOrLine(Variant variant, const Army& white, const Army& black, Prover& prover) {
  RandomPlacer random(1);
  for (int tries = 0; tries < 200; ++tries) {
    Position setup = {.variant = variant};
    if (variant != Variant::kAntichess) random.Place(setup, kBlack, kKing);
    if (variant != Variant::kAntichess && variant != Variant::kHorde) {
      random.Place(setup, kWhite, kKing);
    }
    random.Place(setup, kWhite, white);
    random.Place(setup, kBlack, black);
    const std::optional<Position> pos = Accepted(setup);
    if (!pos || Checkers(*pos, kBlack)) continue;
    if (MaterialDeniesWin(*pos, kWhite)) return true;
    if (prover.Analyze(*pos, {.limits = {.max_nodes = 20'000}}).verdict() == Verdict::kWinnable)
      return true;
  }
  return false;
}

TEST(MaterialRules, LeaveOpenOnlyMaterialThatCanWin) {
  Prover prover;
  for (Variant variant : {Variant::kStandard, Variant::kThreeCheck, Variant::kAntichess,
                          Variant::kAtomic, Variant::kHorde, Variant::kCrazyhouse}) {
    for (const Army& white : ArmiesUpTo(3)) {
      for (const Army& black : ArmiesUpTo(3 - white.Size())) {
        if (variant == Variant::kAntichess && black.Size() == 0) continue;
        EXPECT_TRUE(IsDecidedByRuleOrLine(variant, white, black, prover))
            << VariantKey(variant) << " " << white.Letters() << " v " << black.Letters();
      }
    }
  }
}

TEST(MaterialRules, WhatIsRememberedOfKnotsAgreesWithAFreshSearch) {
  Dice dice(1);
  int knots = 0;
  for (int round = 0; round < 5000; ++round) {
    Position pos = {.variant = Variant::kAntichess};
    PutSomewhere(dice, kWhite, kBishop, kDarkSquares & kRank8, pos);
    PutSomewhere(dice, kWhite, kPawn, kAllSquares, pos);
    for (int more = dice.Below(2); more >= 0; --more)
      PutSomewhere(dice, kBlack, kBishop, kLightSquares, pos);
    if (dice.OneIn(2)) PutSomewhere(dice, kWhite, kRoles[1 + dice.Below(5)], kAllSquares, pos);
    const bool has_knot = FindStalemateByBishops(pos, kWhite, kAllSquares).has_value();
    knots += has_knot;
    ASSERT_EQ(MayBeStalematedByBishops(pos, kWhite), has_knot) << WriteFen(pos);
  }
  EXPECT_GT(knots, 100);
}

}  // namespace
}  // namespace flagfall
