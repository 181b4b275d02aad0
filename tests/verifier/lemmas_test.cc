#include <gtest/gtest.h>

#include <vector>

#include "adjudicator/board/board.h"
#include "adjudicator/material/army.h"
#include "adjudicator/material/material.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/verifier/placement.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"
#include "tests/verifier/bridge.h"

namespace flagfall {
namespace {

verifier::Meter AmpleMeter() { return {uint64_t{1} << 40, uint64_t{1} << 40}; }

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

// Puts the army on the board for the table, and among the spares for the search.
void Enlist(const Army& army, Color color, Position& pos, std::vector<verifier::Spare>& spares) {
  for (Army::Kind kind : Army::kKinds) {
    for (int count = 0; count < army.counts[kind]; ++count) {
      pos.Put(color, Army::RoleOf(kind), First(Army::SquaresOf(kind) & ~pos.Occupied()));
      spares.push_back({.color = verifier::kColors[color]});
      spares.back().range[Army::RoleOf(kind)] = Army::SquaresOf(kind);
      if (kind == Army::kPawns) std::fill_n(spares.back().range.begin() + 1, 4, kAllSquares);
    }
  }
}

// More pieces only help, so it is enough to try the armies that are as large as the table allows.
TEST(CheckerMaterial, TheHordeTableDeniesNoMateThatCanBeSetUp) {
  const DeniesWin denies = CheckerDeniesWin();
  verifier::Meter meter = AmpleMeter();
  const auto judge = [&](const Army& white, const Army& black, bool search) {
    Position pos{.turn = kBlack, .variant = Variant::kHorde};
    pos.Put(kBlack, kKing, kH8);
    std::vector<verifier::Spare> spares = {{verifier::kBlack, {0, 0, 0, 0, 0, kAllSquares}}};
    Enlist(white, kWhite, pos, spares);
    Enlist(black, kBlack, pos, spares);
    return search ? !verifier::MayMate({.variant = verifier::Variant::kHorde}, spares,
                                       verifier::kWhite, kAllSquares, meter)
                  : denies(pos, kWhite);
  };
  constexpr int kMostBlack = 4;
  int searched = 0;
  for (const Army& white : ArmiesUpTo(3)) {
    if (white.Size() == 0 || white < white.WithShadesSwapped()) continue;
    for (const Army& black : ArmiesUpTo(kMostBlack)) {
      const auto stays_denied = [&](Army::Kind kind) {
        return judge(white, black.With(kind), false);
      };
      if (!judge(white, black, false)) continue;
      if (black.Size() < kMostBlack && std::ranges::any_of(Army::kKinds, stays_denied)) continue;
      ++searched;
      EXPECT_TRUE(judge(white, black, true)) << white.Letters() << " v " << black.Letters();
    }
  }
  EXPECT_GT(searched, 50);
  EXPECT_FALSE(judge(Army::Spelt("LLN"), {}, true));
}

// The converse of soundness: a real win must be found again, however its pieces are described.
TEST(CheckerPlacement, AllowsEveryRealWin) {
  using enum Variant;
  Dice dice(2);
  verifier::Meter meter = AmpleMeter();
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
