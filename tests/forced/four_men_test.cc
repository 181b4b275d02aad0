#include <gtest/gtest.h>

#include "adjudicator/prover/analysis.h"
#include "tests/forced/comparison.h"

namespace flagfall {
namespace {

TEST(FourMen, BishopAndKnightMateInAtMost33Moves) {
  Tablebase tablebase(Conduct::kBestPlay);
  EXPECT_EQ(LongestWin(*ParseMaterialClass("KBNvK"), tablebase), 33);
}

TEST(FourMen, TheProverAgreesOnASliceOfTwoHordeClasses) {
  Tablebase tablebase(Conduct::kHelpWhite);
  for (const char* name : {"BvKBB", "BBBvK"}) {
    const Comparison comparison = CompareWithProver(*ParseMaterialClass(name), kWhite, tablebase,
                                                    {.stride = 1009, .max_nodes = 20'000});
    EXPECT_GT(comparison.winnable, 100) << name;
    EXPECT_EQ(comparison.disagreements, std::vector<std::string>()) << name;
  }
}

}  // namespace
}  // namespace flagfall
