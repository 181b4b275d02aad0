#include <gtest/gtest.h>

#include "adjudicator/board/board.h"
#include "adjudicator/prover/prover.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

Analysis AskQuickly(const char* fen, Color winner) {
  static Prover prover;
  return prover.Analyze(Fen(fen), {winner, Effort::kQuick});
}

TEST(QuickEffort, ProvesAWallWithOnePawnPairAStepApart) {
  for (Color winner : kColors) {
    EXPECT_EQ(AskQuickly("3k4/1p6/pP1p4/2pPp1p1/P1P1P1P1/8/8/3K4 w", winner).verdict(),
              Verdict::kUnwinnable);
  }
}

TEST(QuickEffort, ProvesACageWithASpareBishop) {
  EXPECT_EQ(AskQuickly("8/7p/5p1P/5p1K/5Pp1/6P1/b3k3/8 w", kBlack).verdict(), Verdict::kUnwinnable);
}

TEST(QuickEffort, LeavesOpenAWallThatAKingGetsThroughBeforeItCloses) {
  EXPECT_EQ(AskQuickly("3k4/8/7p/1p1p1p2/1P1P1P1P/8/8/3K4 w", kWhite).reason(), Reason::kNoProof);
}

TEST(LesserEfforts, SeeEveryEndingOnTheBoard) {
  Prover prover;
  EXPECT_EQ(prover.Analyze(Fen("7k/5Q2/6K1/8/8/8/8/8 b"), {kWhite, Effort::kMaterial}).reason(),
            Reason::kGameOver);
  for (Variant variant : kVariants) {
    for (const Position& pos : AssortedPositions(variant, 300)) {
      const Ending ending = EndingOf(pos);
      for (Color winner : kColors) {
        const Verdict verdict = prover.Analyze(pos, {winner, Effort::kQuick}).verdict();
        ASSERT_EQ(verdict == Verdict::kWinnable, ending.IsWonBy(winner)) << WriteFen(pos);
        ASSERT_FALSE(ending.IsOver() && verdict == Verdict::kUndetermined) << WriteFen(pos);
      }
    }
  }
}

}  // namespace
}  // namespace flagfall
