#include "adjudicator/shadow/comparison.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace flagfall {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// g4 closes the wall.
constexpr char kNearlyWall[] = R"("fen":"4k3/8/8/p1p1p1p1/P1P1P3/6P1/8/4K3 w")";
constexpr char kMove[] = R"("event":"EVENT_MOVE")";

// As the first release wrote it: without a cause.
std::string Record(const std::string& id, const std::string& game, const std::string& adjudicate,
                   const std::string& result) {
  return absl::StrCat(R"({"flagfallLog":1,"time":"2026-01-31T12:00:00.000Z","request":{"id":")", id,
                      R"(","game":{)", game, R"(},"adjudicate":{)", adjudicate,
                      R"(}},"ruling":{"result":")", result, R"(","rules":"RULES_LICHESS"}})");
}

std::string WallGame(const std::vector<std::string>& moves, const std::string& id = "") {
  return absl::StrCat(R"("id":")", id, R"(",)", kNearlyWall, R"(,"moves":[")",
                      absl::StrJoin(moves, R"(",")"), R"("])");
}

struct Compared {
  absl::Status status;
  std::vector<std::string> skipped;
  v1::ShadowReport report;
};

Compared Compare(const std::vector<std::string>& lines, RuleBook book = RuleBook::kLichessExact) {
  const std::string path = testing::TempDir() + "/log.jsonl";
  std::ofstream(path) << absl::StrJoin(lines, "\n");
  Compared compared;
  ShadowComparison comparison(book);
  compared.status = comparison.AddLog(
      path, [&](const absl::Status& problem) { compared.skipped.emplace_back(problem.message()); });
  compared.report = comparison.Totals();
  EXPECT_EQ(comparison.VisitGames([&](const v1::ShadowGame& game) {
    compared.report.add_games(game.id());
    *compared.report.add_by_game() = game;
  }),
            absl::OkStatus());
  return compared;
}

TEST(Shadow, ReadsAnOldRecordWhoseBoardHasNoTurn) {
  const Compared compared =
      Compare({Record("1", R"("fen":"4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3")", "", "0-1")});
  EXPECT_THAT(compared.skipped, testing::IsEmpty());
  EXPECT_EQ(compared.report.differences(), 1);
}

TEST(Shadow, CountsByKindAndKeepsEachGamesFirstDifference) {
  const v1::ShadowReport report = Compare({
                                              Record("1", WallGame({"Kd1"}, "b"), kMove, "*"),
                                              Record("2", WallGame({"g4"}, "z"), kMove, "*"),
                                              Record("3", R"("id":"fair")", "", "0-1"),
                                              Record("4", WallGame({"g4"}, "a"), kMove, "*"),
                                              Record("5", WallGame({"g4", "Kd8"}, "z"), kMove, "*"),
                                              Record("6", WallGame({"g4", "Kd8"}, "z"), "", "0-1"),
                                          })
                                      .report;
  EXPECT_EQ(report.rulings(), 6);
  EXPECT_EQ(report.differences(), 4);
  ASSERT_THAT(report.games(), ElementsAre("z", "a"));
  const v1::ShadowGame& game = report.by_game(0);
  EXPECT_EQ(game.differences(), 3);
  EXPECT_EQ(game.line(), 2);
  EXPECT_EQ(game.fen(), "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 b - - 0 1");
  EXPECT_EQ(game.shadow().other_analysis().verdict(), v1::VERDICT_UNWINNABLE);

  ASSERT_EQ(report.changes_size(), 2);
  EXPECT_EQ(report.changes(0).cause(), v1::CAUSE_DEAD_POSITION);
  EXPECT_EQ(report.changes(0).differences(), 3);
  EXPECT_EQ(report.changes(0).games(), 2);
  EXPECT_EQ(report.changes(1).event(), v1::EVENT_FLAG);
  EXPECT_EQ(report.changes(1).logged(), v1::SHADOW_OUTCOME_WIN);
  EXPECT_EQ(report.changes(1).shadow(), v1::SHADOW_OUTCOME_DRAW);
}

TEST(Shadow, TellsGamesWithoutAnIdApartByTheirMoves) {
  const v1::ShadowReport report = Compare({
                                              Record("1", WallGame({"g4"}), kMove, "*"),
                                              Record("2", WallGame({"g4"}), kMove, "*"),
                                              Record("3", WallGame({"g4", "Kd8"}), kMove, "*"),
                                              Record("4", WallGame({"g4", "Kf8"}), kMove, "*"),
                                              Record("5", WallGame({"g4", "Kd8"}), "", "0-1"),
                                              Record("6", WallGame({"g4", "Kd8"}), "", "0-1"),
                                          })
                                      .report;
  ASSERT_THAT(report.games(), ElementsAre("1", "2", "6"));
  EXPECT_TRUE(report.by_game(0).is_inferred());
  EXPECT_EQ(report.by_game(0).differences(), 3);
  EXPECT_EQ(report.by_game(1).differences(), 2);
}

TEST(Shadow, SaysWhatItCouldNotCompare) {
  const std::string good = Record("1", WallGame({"g4"}, "a"), "", "1-0");
  const auto [status, skipped, report] = Compare(
      {good.substr(0, 40), "", R"({"flagfallLog":2})", Record("2", R"("moves":["e5"])", "", "1-0"),
       Record("3", R"("variant":"atomic")", "", "0-1"), R"({"addedLater":1,)" + good.substr(1)},
      RuleBook::kUscf);
  EXPECT_EQ(status, absl::OkStatus());
  EXPECT_THAT(skipped, ElementsAre(HasSubstr("log.jsonl:1: "), HasSubstr(":3: the record is in"),
                                   HasSubstr(":4: game.moves[0]")));
  EXPECT_EQ(report.unreadable_lines(), 3);
  EXPECT_EQ(report.not_covered(), 1);
  EXPECT_EQ(report.rulings(), 1);
  EXPECT_THAT(report.games(), ElementsAre("a"));
}

TEST(Shadow, CountsSearchesThatEndWithoutAVerdict) {
  std::string line = Record("1", R"("fen":"7k/8/8/8/8/8/8/KBN5 b")", "", "1-0");
  line.insert(line.find(R"("id")"), R"("maxNodes":1,)");
  EXPECT_EQ(Compare({line}).report.undetermined(), 1);
}

TEST(Shadow, RefusesWhatIsNoLogButTakesAnEmptyOne) {
  const Compared games = Compare({"[Event \"?\"]", "", "1. e4 *"});
  EXPECT_FALSE(games.status.ok());
  EXPECT_EQ(games.report.unreadable_files_size(), 1);
  EXPECT_EQ(Compare({}).status, absl::OkStatus());
}

}  // namespace
}  // namespace flagfall
