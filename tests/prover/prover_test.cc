#include "adjudicator/prover/prover.h"

#include <gtest/gtest.h>

#include <atomic>
#include <initializer_list>

#include "adjudicator/board/board.h"
#include "adjudicator/prover/explain.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

using enum Variant;

struct Case {
  const char* fen;
  Color winner;
  Variant variant = kStandard;
};

Analysis Ask(const Case& row, Effort effort = Effort::kFull, int move_limit = 0) {
  static Prover prover;
  return prover.Analyze(Fen(row.fen, row.variant), {row.winner, effort, {400'000, move_limit}});
}

void ExpectProofs(Effort effort, Reason reason, std::initializer_list<Case> rows) {
  for (const Case& row : rows) {
    const Analysis analysis = Ask(row, effort);
    EXPECT_EQ(analysis.verdict(), Verdict::kUnwinnable) << row.fen;
    EXPECT_EQ(ReasonKey(analysis.reason()), ReasonKey(reason)) << row.fen;
  }
}

void ExpectWins(std::initializer_list<Case> rows, int move_limit = 0) {
  for (const Case& row : rows) {
    const Analysis analysis = Ask(row, Effort::kFull, move_limit);
    ASSERT_EQ(analysis.verdict(), Verdict::kWinnable) << row.fen;
    Position pos = Fen(row.fen, row.variant);
    for (Move move : analysis.line()) {
      ASSERT_TRUE(IsLegal(pos, move)) << row.fen;
      ASSERT_TRUE(move_limit == 0 || pos.halfmove_clock < move_limit) << row.fen;
      Play(pos, move);
    }
    EXPECT_TRUE(EndingOf(pos).IsWonBy(row.winner)) << row.fen;
  }
}

TEST(Prover, SeesAWinOnTheBoardBeforeTheMaterial) {
  for (Effort effort : {Effort::kMaterial, Effort::kQuick, Effort::kFull}) {
    EXPECT_EQ(Ask({"8/8/8/8/8/2b1k1b1/8/3RKR2 w", kBlack}, effort).reason(), Reason::kAlreadyWon);
  }
}

TEST(Prover, SeesThatAKingWasBlownUp) {
  for (const char* fen : {"8/8/8/8/8/8/4P3/R3K3 b", "8/8/8/8/8/8/4P3/R3K3 w"}) {
    EXPECT_EQ(Ask({fen, kWhite, kAtomic}, Effort::kQuick).reason(), Reason::kAlreadyWon);
    EXPECT_EQ(Ask({fen, kBlack, kAtomic}, Effort::kQuick).verdict(), Verdict::kUnwinnable);
  }
}

TEST(Prover, LesserEffortsLeaveOpenWhatTheyCannotProve) {
  EXPECT_EQ(Ask({"6Rk/8/7K/8/8/8/8/8 b", kWhite}, Effort::kMaterial).verdict(),
            Verdict::kUndetermined);
  EXPECT_EQ(Ask({"7k/8/6K1/8/8/8/8/R7 w", kWhite}, Effort::kQuick).verdict(),
            Verdict::kUndetermined);
}

TEST(Prover, QuickEffortFollowsForcedLinesAndCages) {
  ExpectProofs(Effort::kQuick, Reason::kForcedLines,
               {{"6Rk/8/7K/8/8/8/8/8 b", kWhite},
                {"7k/6q1/p4PPK/6PP/8/5P2/8/8 w", kBlack},
                {"Kn6/P1k5/8/8/8/8/8/8 w", kBlack},
                {"8/8/7p/5p1P/5p1K/5Pp1/6P1/1k6 w", kBlack},
                {"8/p7/P7/8/8/P7/8/k7 b", kBlack, kHorde},
                {"8/p7/P7/8/8/P7/8/k7 b", kWhite, kHorde},
                {"6K1/k7/8/8/q2r4/8/1b6/8 b", kBlack, kRacingKings}});
}

TEST(Prover, QuickEffortProvesWallsInEachVariant) {
  const char* wall = "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w";
  ExpectProofs(Effort::kQuick, Reason::kBlockade,
               {{wall, kWhite},
                {wall, kBlack, kThreeCheck},
                {wall, kBlack, kCrazyhouse},
                {"3k1b2/8/8/p1p1p1p1/P1P1P1P1/8/8/4KB2 w", kBlack},
                {"8/8/2k1p3/4Pp2/5P2/1b6/4K3/8 b", kBlack, kAtomic},
                {"4k3/8/p2p2p1/P2P2P1/8/8/8/4K3 w", kBlack, kKingOfTheHill},
                {"8/3b4/8/p7/p1p5/P1Pp4/3P4/2B5 w", kWhite, kAntichess}});
}

TEST(Prover, BlockadeGivesTheFrozenMenAndTheKingsRegions) {
  const Case wall{"4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w", kWhite};
  const Reach proof = std::get<BlockadeProof>(std::get<Proof>(Ask(wall).outcome)).reach;
  EXPECT_EQ(proof.never_moves, Fen(wall.fen).Men(kPawn));
  EXPECT_EQ(proof.sides[kWhite].may_stand[kKing], RankMask(0) | RankMask(1) | RankMask(2));
  EXPECT_EQ(proof.sides[kBlack].may_stand[kKing], RankMask(5) | RankMask(6) | RankMask(7));
}

TEST(Prover, ExhaustsPositionsWithTooManySpareMenToList) {
  ExpectProofs(Effort::kFull, Reason::kRelaxedSearch,
               {{"8/b1b5/k6p/2b2p1P/1b3p2/5PpK/6P1/8 w", kBlack},
                {"B2b4/8/4k3/8/1p1p1p1p/1PpP1P1P/K1P4b/RB6 b", kWhite},
                {"8/2b4B/4k3/8/8/2p1p1p1/2PpP1P1/1B1K3n b", kWhite}});
}

TEST(Prover, TellsWhetherASufficientHordeCanReachItsPattern) {
  ExpectProofs(Effort::kFull, Reason::kBlockade, {{"8/B7/8/8/8/8/pbp5/k7 b", kWhite, kHorde}});
  ExpectWins({{"8/B7/8/8/8/8/pb1p4/k7 b", kWhite, kHorde},
              {"8/6NB/8/8/8/8/5qrq/7k b", kWhite, kHorde},
              {"6Q1/8/1b6/8/8/8/8/b3k3 b", kWhite, kHorde}});
}

TEST(Prover, FindsAStalemateBeyondCompulsoryCaptures) {
  ExpectWins({{"8/4p1p1/1b6/8/2pPp3/3B2p1/5P2/8 b", kBlack, kAntichess}});
}

TEST(Prover, FindsTheWinsThatOtherSolversCalledDraws) {
  ExpectWins({{"4k3/8/8/p1p1p3/P1P1Pp1p/1B3P1P/8/4K3 b - e3", kWhite},
              {"1b3kBR/4pP1P/1p1pP2P/1P1P4/8/K5p1/6P1/1B6 b", kWhite},
              {"1Bb5/1p6/pPp3k1/2Pp3p/P2PpBpP/4P1P1/5K2/8 w", kWhite},
              {"8/8/8/4k3/4p3/4N3/4K3/8 w", kWhite},
              {"7k/8/7K/2Bb4/8/8/8/8 b", kWhite},
              {"7k/8/8/p7/Pp6/8/8/8 b - a3", kBlack, kHorde},
              {"kbK5/b7/B7/8/8/8/8/8 w", kWhite, kAtomic},
              {"8/8/b1p5/kpP5/p3K3/PP6/8/8 w", kWhite, kAtomic},
              {"6bB/6P1/8/8/8/8/8/8 w", kWhite, kAntichess},
              {"4k3/8/8/8/8/8/8/2B1K3 w", kWhite, kThreeCheck},
              {"4k3/8/8/p2p2p1/P2P2P1/8/8/4K3[N] w", kWhite, kCrazyhouse}});
}

TEST(Prover, EitherSideCanWinFromEachStart) {
  for (Variant variant : kVariants) ExpectWins({{"", kWhite, variant}, {"", kBlack, variant}});
}

TEST(Prover, RespectsTheMoveLimit) {
  const Case late{"7k/8/2R3K1/8/8/8/8/8 b - - 149 100", kWhite};
  EXPECT_EQ(Ask(late, Effort::kQuick, 150).reason(), Reason::kMoveLimit);
  ExpectWins({late});
  // A mate on the last half-move stands, and a pawn move starts the count again.
  ExpectWins({{"7k/8/2R3K1/8/8/8/8/8 b - - 148 100", kWhite},
              {"8/8/8/3k4/8/8/P7/K7 w - - 149 100", kWhite},
              {"8/8/8/3k4/8/8/R7/K7 w - - 138 100", kWhite}},
             150);
  EXPECT_EQ(Ask({"8/8/8/3k4/8/8/R7/K7 w - - 146 100", kWhite}, Effort::kFull, 150).reason(),
            Reason::kMoveLimit);
}

TEST(Prover, SaysWhyItStopped) {
  const Position hard = Fen("1b3kBR/4pP1P/1p1pP2P/1P1P4/8/K5p1/6P1/1B6 b");
  Prover prover;
  EXPECT_EQ(prover.Analyze(hard, {.limits = {.max_nodes = 50}}).reason(), Reason::kOutOfNodes);
  const std::atomic<bool> stop = true;
  EXPECT_EQ(prover.Analyze(hard, {.limits = {.stop = &stop}}).reason(), Reason::kInterrupted);
  EXPECT_EQ(
      prover.Analyze(hard, {.limits = {.deadline = std::chrono::steady_clock::now()}}).reason(),
      Reason::kInterrupted);
}

TEST(Prover, AnswersDependOnNeitherEarlierQueriesNorSpareBudget) {
  Prover used;
  int compared = 0;
  for (Variant variant : kVariants) {
    for (const Position& pos : AssortedPositions(variant, 30)) {
      const Analysis first = used.Analyze(pos, {.winner = pos.turn, .limits = {.max_nodes = 150}});
      if (first.reason() == Reason::kOutOfNodes) continue;
      const Analysis fresh = Prover().Analyze(pos, {.winner = pos.turn});
      ASSERT_EQ(first.reason(), fresh.reason()) << WriteFen(pos);
      ASSERT_TRUE(std::ranges::equal(first.line(), fresh.line())) << WriteFen(pos);
      ++compared;
    }
  }
  EXPECT_GT(compared, 200);
}

}  // namespace
}  // namespace flagfall
