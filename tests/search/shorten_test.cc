#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <vector>

#include "adjudicator/board/board.h"
#include "adjudicator/prover/prover.h"
#include "adjudicator/prover/search/winning_move.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

constexpr uint64_t kFewNodes = 3000;

// Checks that the shortened line wins, and is no longer than the prover's own.
std::vector<Move> ShortLine(const Position& start, const Query& query,
                            uint64_t nodes = kShorteningNodes) {
  static Prover prover;
  const Analysis analysis = prover.Analyze(start, query);
  std::vector<Move> line = prover.Shorten(start, query, analysis.line(), nodes);
  EXPECT_LE(line.size(), analysis.line().size());
  Position pos = start;
  for (Move move : line) {
    EXPECT_TRUE(IsLegal(pos, move)) << WriteFen(start);
    EXPECT_TRUE(query.limits.move_limit == 0 || pos.halfmove_clock < query.limits.move_limit);
    Play(pos, move);
  }
  EXPECT_TRUE(EndingOf(pos).IsWonBy(query.winner)) << WriteFen(start);
  return line;
}

TEST(Shorten, FindsShortLinesAndAlwaysTheSame) {
  EXPECT_EQ(ShortLine(Fen("6k1/2p1n1pp/p7/1p1n4/3P4/1BP1q1P1/PP3RKP/8 b"), {}).size(), 4);
  const Position ending = Fen("8/6k1/3n4/8/2P5/5K2/8/8 w");
  for (Color winner : kColors) EXPECT_LE(ShortLine(ending, {.winner = winner}).size(), 22);
  EXPECT_EQ(ShortLine(ending, {}, kFewNodes), ShortLine(ending, {}, kFewNodes));
}

TEST(Shorten, KeepsToTheRulesOfEachVariantAndToTheMoveLimit) {
  for (Variant variant : kVariants)
    ShortLine(StartPosition(variant), {.winner = kBlack}, kFewNodes);
  ShortLine(Fen("8/8/8/3k4/8/8/P7/K7 w - - 149 100"), {.limits = {.move_limit = 150}}, kFewNodes);
}

TEST(Shorten, LeavesAWinOnTheBoardAndAStoppedQueryAlone) {
  EXPECT_TRUE(ShortLine(Fen("R6k/8/6K1/8/8/8/8/8 b"), {}).empty());
  const Position pos = StartPosition(Variant::kStandard);
  Prover prover;
  const Analysis analysis = prover.Analyze(pos, {});
  const std::atomic<bool> stop = true;
  EXPECT_TRUE(std::ranges::equal(prover.Shorten(pos, {.limits = {.stop = &stop}}, analysis.line()),
                                 analysis.line()));
}

TEST(FindWinningMove, AgreesWithPlayingEveryMove) {
  int wins = 0;
  for (Variant variant : kVariants) {
    for (const Position& pos : AssortedPositions(variant, 600)) {
      const bool expected = std::ranges::any_of(LegalMoves(pos), [&](Move move) {
        return EndingOf(Played(pos, move)).IsWonBy(pos.turn);
      });
      const bool found = WithPolicy(
          variant, [&]<typename V>(V) { return FindWinningMove<V>(pos, pos.turn).has_value(); });
      ASSERT_EQ(found, expected) << WriteFen(pos);
      wins += found;
    }
  }
  EXPECT_GT(wins, 50);
}

}  // namespace
}  // namespace flagfall
