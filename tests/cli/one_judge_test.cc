// `audit`, `check`, `judge` and `fix` must name the same wronged player, whatever the game.
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "adjudicator/base/posix/child_process.h"
#include "adjudicator/board/board.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/codec.h"
#include "proto/flagfall/v1/audit.pb.h"
#include "proto/flagfall/v1/commands.pb.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

constexpr std::array kSites = {"", R"([Site "https://lichess.org/abcdefgh"][UTCDate "2026.10.01"])",
                               R"([Site "Chess.com"][Date "2026.10.01"])"};
constexpr std::array kEndings = {
    "Time forfeit",     "Time forfeit", "White won on time", "Normal", "Abandoned",
    "Rules infraction", "Adjudication", "resignation",       "",       "cosmic rays"};
constexpr std::array kResults = {"1-0", "0-1", "1/2-1/2"};
constexpr int kGamesOfEachEnding = 3;

std::string OutputOf(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin() + 1, {"--max-nodes", "3000"});
  arguments.insert(arguments.begin(), "adjudicator/cli/flagfall");
  ChildProcess child;
  EXPECT_EQ(child.Start(arguments), absl::OkStatus());
  std::string output;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = read(child.output().get(), buffer.data(), buffer.size())) > 0;) {
    output.append(buffer.data(), size);
  }
  EXPECT_LT(child.Wait(), 2) << output;
  return output;
}

// Few men make many positions in which one side cannot win.
std::string AnyGame(Dice& dice, Variant variant, const std::string& ending) {
  const Position start = ComposedPosition(dice, variant, dice.Between(1, 3));
  Position pos = start;
  std::vector<Move> line;
  for (int plies = dice.Between(1, 4); plies > 0 && !EndingOf(pos).IsOver(); --plies) {
    line.push_back(dice.Pick(LegalMoves(pos)));
    pos = Played(pos, line.back());
  }
  const char* result = ending == "White won on time" ? "1-0" : dice.Pick(kResults);
  return absl::StrCat("[Event \"?\"]", dice.Pick(kSites), "\n[Variant \"", VariantTitle(variant),
                      "\"]\n[FEN \"", WriteFen(start), "\"]\n[Result \"", result, "\"]\n",
                      ending.empty() ? "" : absl::StrCat("[Termination \"", ending, "\"]\n"), "\n",
                      WriteSanLine(start, line), " ", result, "\n\n");
}

std::vector<v1::Finding> FindingsOfAudit(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"audit", "--format", "jsonl"});
  const std::vector<std::string> lines =
      absl::StrSplit(OutputOf(arguments), '\n', absl::SkipEmpty());
  std::vector<v1::Finding> findings;
  for (const std::string& line : lines) {
    EXPECT_EQ(FromStoredJson(line, findings.emplace_back()), absl::OkStatus());
  }
  return findings;
}

// By the game's number, counted from 1.
std::map<int64_t, v1::Color> WrongedByAudit(const std::vector<std::string>& arguments) {
  std::map<int64_t, v1::Color> wronged;
  for (const v1::Finding& finding : FindingsOfAudit(arguments)) {
    if (finding.wronged_color() != v1::COLOR_UNSPECIFIED)
      wronged[finding.game()] = finding.wronged_color();
  }
  return wronged;
}

class OneJudge : public testing::TestWithParam<Variant> {};
INSTANTIATE_TEST_SUITE_P(EveryVariant, OneJudge, testing::ValuesIn(kVariants));

TEST_P(OneJudge, AuditCheckAndJudgeNameTheSameWrongedPlayers) {
  Dice dice(static_cast<uint64_t>(GetParam()));
  const std::string path = absl::StrCat(testing::TempDir(), "/", VariantKey(GetParam()), ".pgn");
  std::vector<std::string> games;
  std::ofstream file(path);
  for (const char* ending : kEndings) {
    for (int i = 0; i < kGamesOfEachEnding; ++i)
      file << games.emplace_back(AnyGame(dice, GetParam(), ending));
  }
  file.close();

  const std::map<int64_t, v1::Color> by_default = WrongedByAudit({path});
  std::map<int64_t, v1::Color> of_all_endings = WrongedByAudit({path, "--all-endings"});
  EXPECT_FALSE(of_all_endings.empty());
  const std::string failures = OutputOf({"check", path});
  for (int number = 1; number <= std::ssize(games); ++number) {
    const std::string& game = games[number - 1];
    SCOPED_TRACE(game);
    EXPECT_EQ(failures.find(absl::StrCat(" game ", number, ":")) != std::string::npos,
              by_default.contains(number));
    v1::ScoredGame scored;
    EXPECT_EQ(FromStoredJson(OutputOf({"judge", "--json", "--", game}), scored), absl::OkStatus());
    EXPECT_EQ(scored.wronged_color(), of_all_endings[number]);
  }
}

// A flag in a position where one side may have won, or cannot win, scored in any way.
std::string FileOfTimeouts(Variant variant, int games) {
  Dice dice(100 + static_cast<uint64_t>(variant));
  std::string path = absl::StrCat(testing::TempDir(), "/", VariantKey(variant), "_flags.pgn");
  std::ofstream file(path);
  for (int i = 0; i < games; ++i) file << AnyGame(dice, variant, "Time forfeit");
  return path;
}

TEST_P(OneJudge, WhatFixWritesPassesTheCheckAndHasNoFalseDraw) {
  const std::string path = FileOfTimeouts(GetParam(), 300);
  const std::vector<v1::Finding> findings = FindingsOfAudit({path});
  EXPECT_FALSE(findings.empty());
  for (const v1::Finding& finding : findings) {
    if (finding.correct_result() != "1/2-1/2" || finding.result() == "1/2-1/2") continue;
    EXPECT_EQ(finding.analysis().verdict(), v1::VERDICT_UNWINNABLE) << ToJson(finding);
  }
  OutputOf({"fix", path, "--in-place"});
  EXPECT_EQ(OutputOf({"check", path}), "");
  for (const v1::Finding& finding : FindingsOfAudit({path})) {
    EXPECT_NE(finding.kind(), v1::KIND_UNREADABLE) << ToJson(finding);
    EXPECT_EQ(finding.wronged_color(), v1::COLOR_UNSPECIFIED) << ToJson(finding);
  }
}

TEST_P(OneJudge, FixUnderANamedBookBreaksThatBookNowhere) {
  const std::string path = FileOfTimeouts(GetParam(), 300);
  const auto broken = [&] {
    std::set<int64_t> games;
    for (const v1::Finding& finding : FindingsOfAudit({path, "--rules", "lichess"})) {
      if (finding.rule_check() == v1::RULE_CHECK_BROKEN) games.insert(finding.game());
    }
    return games;
  };
  const std::set<int64_t> before = broken();
  OutputOf({"fix", path, "--in-place", "--rules", "lichess"});
  const std::set<int64_t> after = broken();
  EXPECT_TRUE(std::ranges::includes(before, after));
  EXPECT_LT(after.size(), before.size());
}

TEST(OneJudge, AGameIsNotCalledRightUnderAnotherQuestion) {
  const auto says_right = [](const char* player) {
    return OutputOf({"judge", "1. e4 e5 1-0", "--player", player}).find("was right") !=
           std::string::npos;
  };
  EXPECT_TRUE(says_right("black"));
  EXPECT_FALSE(says_right("white"));
}

}  // namespace
}  // namespace flagfall
