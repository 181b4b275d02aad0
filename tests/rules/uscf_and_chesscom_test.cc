#include <gtest/gtest.h>

#include "adjudicator/notation/moves.h"
#include "adjudicator/prover/prover.h"
#include "adjudicator/rules/adjudicate.h"
#include "tests/support/positions.h"

namespace flagfall {
namespace {

constexpr char kKnightMatesByForce[] = "8/8/8/8/8/p7/2K5/k1N5 b";

Ruling RulingAt(RuleBook book, const char* fen, Event event = Event::kFlag,
                const SearchLimits& limits = {.max_nodes = 5000},
                std::atomic<int>* cleared = nullptr) {
  const Position pos = Fen(fen);
  Prover prover;
  return Adjudicate(book,
                    {.game = GameState::At(pos),
                     .event = event,
                     .limits = limits,
                     .moves_cleared = cleared},
                    prover)
      .value();
}

TEST(MaterialBooks, RuleOnBlacksFlag) {
  constexpr char kWin[] = "1-0";
  constexpr char kDraw[] = "1/2-1/2";
  const struct {
    const char* fen;
    const char* uscf;
    const char* chesscom;
  } cases[] = {
      {"7k/7p/8/8/8/8/8/K7 b", kDraw, kDraw},    {"7k/7p/8/8/8/8/8/KN6 b", kDraw, kDraw},
      {"7k/7p/8/8/8/8/8/KB6 b", kDraw, kDraw},   {kKnightMatesByForce, kWin, kDraw},
      {"5K1k/8/7p/8/8/8/8/1B6 b", kDraw, kDraw}, {"7k/7r/8/8/8/8/8/KNN5 b", kDraw, kWin},
      {"7k/7p/8/8/8/8/8/KNN5 b", kWin, kWin},    {"7k/8/8/8/8/8/8/KBB5 b", kWin, kWin},
      {"7k/7p/8/8/8/8/8/KB1B4 b", kWin, kDraw},  {"7k/8/8/8/8/8/8/KBN5 b", kWin, kWin},
      {"7k/8/8/8/8/8/P7/K7 b", kWin, kWin},      {"6Rk/8/7K/8/8/8/8/8 b", kDraw, kWin},
      {"8/8/8/8/8/1N6/p1K5/k7 b", kWin, kWin},  // Mate is on the board.
  };
  for (const auto& [fen, uscf, chesscom] : cases) {
    EXPECT_EQ(RulingAt(RuleBook::kUscf, fen).Result(), uscf) << fen;
    EXPECT_EQ(RulingAt(RuleBook::kChesscom, fen).Result(), chesscom) << fen;
  }
}

TEST(MaterialBooks, LetAResignationLoseWhateverIsLeft) {
  for (RuleBook book : {RuleBook::kUscf, RuleBook::kChesscom}) {
    EXPECT_EQ(RulingAt(book, "7k/7p/8/8/8/8/8/K7 b", Event::kResign).Result(), "1-0");
    EXPECT_EQ(RulingAt(book, "7k/7p/8/8/8/8/8/K7 b", Event::kLeave).Result(), "1/2-1/2");
  }
}

TEST(MaterialBooks, RefuseOtherVariants) {
  Prover prover;
  for (RuleBook book : {RuleBook::kUscf, RuleBook::kChesscom}) {
    for (Variant variant : kVariants) {
      const Incident incident{.game = GameState::At(StartPosition(variant))};
      EXPECT_EQ(
          Adjudicate(book, incident, prover).status().code(),
          HasStandardRules(variant) ? absl::StatusCode::kOk : absl::StatusCode::kUnimplemented);
    }
  }
}

TEST(Uscf, GivesTheLineOfAForcedWin) {
  const Ruling ruling = RulingAt(RuleBook::kUscf, kKnightMatesByForce);
  EXPECT_EQ(WriteSanLine(Fen(kKnightMatesByForce), ruling.forced_line), "1... a2 2. Nb3#");
  EXPECT_EQ(ruling.search_end, SearchEnd::kComplete);
}

TEST(Uscf, SaysHowFarItLooked) {
  const Ruling ruling = RulingAt(RuleBook::kUscf, "7k/7p/8/8/8/8/8/KN6 b");
  EXPECT_EQ(ruling.search_end, SearchEnd::kOutOfNodes);
  EXPECT_GE(ruling.forced_depth, 4);
  EXPECT_NE(ruling.explanation.find(std::to_string(ruling.forced_depth / 2) + " moves deep"),
            std::string::npos);
}

TEST(Uscf, DrawsWhenTheSearchIsCutShort) {
  const std::atomic<bool> stop = true;
  const Ruling ruling =
      RulingAt(RuleBook::kUscf, "7k/7p/8/8/8/8/8/KN6 b", Event::kFlag, {.stop = &stop});
  EXPECT_TRUE(ruling.IsDraw());
  EXPECT_EQ(ruling.search_end, SearchEnd::kInterrupted);
}

TEST(Uscf, ASearchThatIsCutShortReportsTheDepthOfAnEarlierRun) {
  constexpr char kFen[] = "7k/7p/8/8/8/8/8/KN6 b";
  std::atomic<bool> stop = false;
  std::atomic<int> cleared = 0;
  const SearchLimits limits = {.max_nodes = 20'000, .stop = &stop};
  const int depth = RulingAt(RuleBook::kUscf, kFen, Event::kFlag, limits, &cleared).forced_depth;
  stop = true;
  EXPECT_LT(RulingAt(RuleBook::kUscf, kFen, Event::kFlag, {.stop = &stop}).forced_depth, depth);
  EXPECT_EQ(RulingAt(RuleBook::kUscf, kFen, Event::kFlag, limits, &cleared).forced_depth, depth);
}

TEST(Uscf, AFlagInADeadPositionIsADraw) {
  for (const char* fen : {"4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", "7k/8/8/8/8/8/8/KB1B4 b"}) {
    const Ruling ruling = RulingAt(RuleBook::kUscf, fen);
    EXPECT_TRUE(ruling.IsDraw()) << fen;
    EXPECT_EQ(ruling.status, GameStatus::kOutOfTime);
    EXPECT_EQ(ruling.cause, Cause::kDeadPosition);
    EXPECT_EQ(ruling.article, "US Chess 14D4");
    EXPECT_TRUE(ruling.analysis.value().proof() && ruling.other_analysis.value().proof());
  }
}

TEST(Uscf, AnAutomaticDrawComesBeforeTheFlag) {
  EXPECT_EQ(RulingAt(RuleBook::kUscf, "7k/8/8/8/8/8/8/KR6 b - - 149 100").Result(), "1-0");
  EXPECT_EQ(RulingAt(RuleBook::kUscf, "7k/8/8/8/8/8/8/KR6 b - - 150 100").Result(), "1/2-1/2");
}

TEST(Chesscom, EndsTheGameByItselfWhenNeitherSideCanForceMate) {
  for (const auto& [fen, over] : {std::pair{"7k/8/8/8/8/8/8/KNN5 b", true},
                                  {"6bk/8/8/8/8/8/8/KN6 b", true},
                                  {"6bk/8/8/8/8/8/8/KNN5 b", false},
                                  {"7k/8/8/8/8/8/8/KR6 b - - 99 80", false},
                                  {"7k/8/8/8/8/8/8/KR6 b - - 100 80", true}}) {
    EXPECT_EQ(RulingAt(RuleBook::kChesscom, fen, Event::kMove).EndsGame(), over) << fen;
  }
}

}  // namespace
}  // namespace flagfall
