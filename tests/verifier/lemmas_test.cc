#include <gtest/gtest.h>

#include <vector>

#include "adjudicator/board/board.h"
#include "adjudicator/material/material.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/verifier/placement.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"
#include "tests/verifier/bridge.h"

namespace flagfall {
namespace {

// tests/conformance/certificates.sh goes on to three.
TEST(CheckerMaterial, NoPlacementOfTwoPiecesLeadsToADeniedWin) {
  using enum Variant;
  for (Variant variant : {kStandard, kThreeCheck, kAntichess, kAtomic, kHorde, kCrazyhouse}) {
    const Enumeration result = EnumeratePlacements(variant, 2, CheckerDeniesWin());
    EXPECT_EQ(result.failure, "") << VariantKey(variant);
    EXPECT_GT(result.positions, 0U) << VariantKey(variant);
  }
}

TEST(CheckerMaterial, HoldsWhereverTheProversRulesDo) {
  const DeniesWin denies = CheckerDeniesWin();
  Dice dice(1);
  int denied = 0;
  for (int count = 0; count < 10'000; ++count) {
    const Position pos = ComposedPosition(dice, dice.Pick(kVariants), 6);
    const Color winner = dice.AnyColor();
    if (!MaterialDeniesWin(pos, winner)) continue;
    ++denied;
    ASSERT_TRUE(denies(pos, winner)) << VariantKey(pos.variant) << " " << WriteFen(pos);
  }
  EXPECT_GT(denied, 500);
}

// tests/verifier:trials does the same with the king anywhere and a larger black army.
TEST(CheckerMaterial, TheHordeTableDeniesNoMateInACorner) {
  const HordeTableTrial trial = TryHordeTable(Bit(kA1) | Bit(kH1), 3, CheckerDeniesWin());
  EXPECT_EQ(trial.failure, "");
  EXPECT_GT(trial.classes, 50);
  const auto no_queen = [](const Position& pos, Color) { return !pos.Men(kWhite, kQueen); };
  EXPECT_NE(TryHordeTable(Bit(kA1), 1, no_queen).failure, "");
}

// The converse of soundness: a real win must be found again, however its pieces are described.
TEST(CheckerPlacement, AllowsEveryRealWin) {
  using enum Variant;
  Dice dice(2);
  verifier::Meter meter({uint64_t{1} << 40, uint64_t{1} << 40});
  for (Variant variant : {kStandard, kAtomic, kHorde, kCrazyhouse, kAntichess}) {
    for (int wins = 0; wins < 40;) {
      const Position before = ComposedPosition(dice, variant, variant == kAntichess ? 5 : 20);
      for (Move move : LegalMoves(before)) {
        const Position pos = Played(before, move);
        const Ending ending = EndingOf(pos);
        if (variant == kAntichess ? !ending.IsWonBy(pos.turn) || !pos.Men(pos.turn)
                                  : ending.kind != Ending::kCheckmate) {
          continue;
        }
        ++wins;
        verifier::Position fixed = ForChecker(pos);
        std::vector<verifier::Spare> spares;
        for (Square square : Squares(pos.Occupied() & (dice.Bits() | dice.Bits()))) {
          spares.push_back({.color = fixed.ColorOn(Bit(square)), .survives = dice.OneIn(2)});
          spares.back().range[pos.RoleAt(square)] =
              Bit(square) | (dice.OneIn(2) ? KingAttacks(square) & dice.Bits() : 0);
          fixed.Remove(Bit(square));
        }
        const verifier::Color winner = verifier::kColors[ending.winner];
        ASSERT_TRUE(variant == kAntichess
                        ? verifier::MayHaveNoMove(fixed, spares, winner, meter)
                        : verifier::MayMate(fixed, spares, winner, kAllSquares, meter))
            << VariantKey(variant) << " " << WriteFen(pos);
      }
    }
  }
}

}  // namespace
}  // namespace flagfall
