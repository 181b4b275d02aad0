#include <gtest/gtest.h>

#include <set>

#include "adjudicator/formats/containers/read_file.h"
#include "adjudicator/material/horde/patterns.h"
#include "adjudicator/material/horde/positions.h"
#include "adjudicator/material/horde/text.h"
#include "adjudicator/notation/names.h"
#include "tests/material/enumeration.h"

namespace flagfall {
namespace {

const std::vector<HordePattern>& DerivedPatterns() {
  static const std::vector<HordePattern> patterns = DeriveHordePatterns();
  return patterns;
}

std::set<std::string> MaterialOf(const std::vector<HordePattern>& patterns) {
  std::set<std::string> material;
  for (const HordePattern& pattern : patterns) {
    material.insert(pattern.white.Letters() + " v " + pattern.black.Letters());
  }
  return material;
}

TEST(HordePatterns, TheCommittedTableIsWhatTheGeneratorGives) {
  EXPECT_EQ(ReadTextFile("adjudicator/material/horde/table.inc").value(),
            HordeTableSource(DerivedPatterns()));
}

TEST(HordePatterns, TheDocsShowWhatTheGeneratorGives) {
  const std::string table = PatternMarkdown(AllGroups(DerivedPatterns()));
  EXPECT_NE(ReadTextFile("docs/proofs.md").value().find(table), std::string::npos) << table;
}

// The second half is what makes the table sound for composed positions: no class is insufficient
// merely for want of a last move or a tempo.
TEST(HordePatterns, NeitherOtherKingSquaresNorMatesWithoutAPastAddMaterial) {
  const PatternSearch widest = {
      .all_king_squares = true, .needs_last_moves = false, .bishops_per_shade = 2};
  EXPECT_EQ(MaterialOf(DeriveHordePatterns(widest)), MaterialOf(DerivedPatterns()));
}

TEST(HordeExamples, CanBeMadeOfEveryClass) {
  HordeExampleMaker maker(1);
  const std::vector<Army> blacks = ArmiesUpTo(7);
  for (const Army& white : ArmiesUpTo(4)) {
    if (white.Size() == 0) continue;
    for (const Army& black : blacks) {
      const Position& pos = maker.Of({white, black}).pos;
      ASSERT_TRUE(Army::Of(pos, kWhite) == white && Army::Of(pos, kBlack) == black);
    }
  }
}

TEST(MaterialRules, NoPlacementOfUpToThreeMenLeadsToADeniedWin) {
  for (Variant variant : {Variant::kStandard, Variant::kThreeCheck, Variant::kAntichess,
                          Variant::kAtomic, Variant::kHorde, Variant::kCrazyhouse}) {
    for (int men : {2, 3}) {
      const Enumeration result = EnumeratePlacements(variant, men);
      EXPECT_EQ(result.failure, "") << VariantKey(variant);
      EXPECT_GT(result.positions, 0U) << VariantKey(variant);
    }
  }
}

TEST(MaterialRules, TheEnumerationRefutesAWrongRule) {
  const auto no_pawn_or_queen = [](const Position& pos, Color winner) {
    return !(pos.Men(winner) & (pos.Men(kPawn) | pos.Men(kQueen)));
  };
  EXPECT_NE(EnumeratePlacements(Variant::kStandard, 3, no_pawn_or_queen).failure, "");
}

}  // namespace
}  // namespace flagfall
