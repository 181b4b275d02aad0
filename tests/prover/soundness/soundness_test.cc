#include <gtest/gtest.h>

#include "absl/strings/str_join.h"
#include "adjudicator/board/board.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "tests/prover/soundness/examiner.h"
#include "tests/support/positions.h"

namespace flagfall {
namespace {

constexpr const char* kLockedWall = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w";

const Analysis kByMaterial{MaterialProof{MaterialRule::kBareKing}};

std::string FaultsOf(const Analysis& answer, const Question& question) {
  Examiner examiner([&](const Question&) { return answer; }, 10'000);
  examiner.Examine(question);
  return absl::StrJoin(examiner.findings().faults, "\n");
}

TEST(PlainSearch, CountsEveryPositionOfTwoBareKings) {
  PlainSearch search;
  EXPECT_EQ(search.Run({Fen("k7/8/8/8/8/8/8/K7 w")}, 10'000), PlainSearch::kNoWin);
  EXPECT_EQ(search.states(), 2 * 3612);
  EXPECT_EQ(search.Run({Fen("k7/8/8/8/8/8/8/K7 w")}, 100), PlainSearch::kNoWinSoFar);
}

TEST(PlainSearch, LetsMateOnTheLastMoveStandButNoLater) {
  PlainSearch search;
  const Position pos = Fen("7k/8/2R3K1/8/8/8/8/8 b - - 149 100");
  EXPECT_EQ(search.Run({pos, kWhite, 150}, 1000), PlainSearch::kNoWin);
  EXPECT_EQ(search.Run({pos, kWhite, 151}, 1000), PlainSearch::kWin);
  EXPECT_EQ(WriteSanLine(pos, search.Line()), "100... Kg8 101. Rc8#");
}

TEST(Examiner, ReportsAFalseDrawWithTheWin) {
  const std::string faults = FaultsOf(kByMaterial, {Fen("7k/8/6K1/8/8/8/8/R7 w")});
  EXPECT_TRUE(
      faults.starts_with("false draw\tstandard\t7k/8/6K1/8/8/8/8/R7 w - - 0 "
                         "1\tWhite\tmaterial\tlimit 0\ta1a8\nrejected"))
      << faults;
}

TEST(Examiner, ReportsALineThatDoesNotWin) {
  const Analysis answer{Win{}};
  EXPECT_TRUE(FaultsOf(answer, {Fen(kLockedWall)}).starts_with("bad line"));
}

TEST(Examiner, HoldsABlockadeToItsInvariant) {
  const Question question{Fen(kLockedWall)};
  Reach reach = FindReach(question.pos);
  EXPECT_EQ(FaultsOf({BlockadeProof{reach}}, question), "");
  reach.sides[kWhite].may_stand[kKing] ^= Bit(kA3);
  EXPECT_TRUE(FaultsOf({BlockadeProof{reach}}, question).starts_with("rejected"));
}

TEST(Examiner, CatchesAProverThatForgetsEnPassant) {
  const auto forgetful = [prover = WholeProver(Effort::kQuick)](Question question) {
    question.pos.en_passant = kNoSquare;
    const Analysis analysis = prover(question);
    return analysis.verdict() == Verdict::kUnwinnable ? analysis : Analysis{};
  };
  Examiner examiner(forgetful, 100);
  Breeder breeder(Variant::kHorde, 1);
  examiner.Fuzz(breeder, 1500);
  EXPECT_FALSE(examiner.findings().faults.empty());
}

void ExpectSound(const Analyzer& analyzer, Variant variant, int proofs) {
  Examiner examiner(analyzer, 500);
  Breeder breeder(variant, proofs + static_cast<int>(variant));
  examiner.Fuzz(breeder, proofs);
  EXPECT_EQ(examiner.findings().proofs, proofs) << VariantKey(variant);
  EXPECT_EQ(absl::StrJoin(examiner.findings().faults, "\n"), "");
}

TEST(Soundness, NoProofIsRefutedInAnyVariant) {
  for (Variant variant : kVariants) {
    ExpectSound(WholeProver(Effort::kQuick), variant, 150);
    ExpectSound(WholeProver(Effort::kFull, 500), variant, 30);
  }
}

TEST(Soundness, TheBlockadeRuleHoldsByItself) {
  for (Variant variant : kVariants) {
    if (variant != Variant::kRacingKings) ExpectSound(BlockadeAlone(), variant, 80);
  }
}

TEST(Soundness, TheRelaxedSearchHoldsByItself) {
  using enum Variant;
  for (Variant variant : {kStandard, kKingOfTheHill, kThreeCheck, kHorde, kAtomic, kCrazyhouse}) {
    ExpectSound(RelaxedSearchAlone(1000), variant, 50);
  }
}

}  // namespace
}  // namespace flagfall
