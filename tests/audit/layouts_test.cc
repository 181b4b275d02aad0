// Known games in every layout, and then mistreated. The audit must find what is there, or say that
// it is incomplete.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tests/audit/audit_text.h"
#include "tests/formats/packing.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

struct KnownGame {
  std::string white, black, variant, start, moves, end, result, ending;
  bool is_wrong = false;
};

// Each is misjudged if any one of its facts is lost or guessed.
std::vector<KnownGame> KnownGames() {
  const std::string start = "8/8/2k5/8/8/5K2/7R/8 w - - 0 61";
  const std::string end = "8/8/3k4/8/8/7R/5K2/8 b - - 3 62";
  const std::string moves = "Rh3 Kd6 Kf2";
  return {{"ann", "bo", "standard", start, moves, end, "0-1", "timeout", true},
          {"cy", "di", "standard", start, moves, end, "1-0", "timeout"},
          {"ed", "flo", "standard", start, moves, end, "1/2-1/2", "timeout", true},
          {"gus", "hal", "standard", start, moves, end, "0-1", "resign"},
          {"ivy", "jo", "crazyhouse", start, moves, end, "0-1", "timeout"}};
}

struct Column {
  std::string name;
  std::vector<std::string> values = {};
  bool may_be_dropped = true;  // Else no reader could tell that anything is missing.
};
using Table = std::vector<Column>;

Table TableOf(Dice& dice, const std::vector<KnownGame>& games) {
  Table table;
  const auto add = [&](const char* name, bool may_be_dropped, auto value_of) {
    Column& column = table.emplace_back(Column{name, {}, may_be_dropped});
    for (const KnownGame& game : games) column.values.push_back(value_of(game));
  };
  const auto by_result = [](const char* white, const char* black, const char* draw) {
    return [=](const KnownGame& game) -> std::string {
      return game.result == "1-0" ? white : game.result == "0-1" ? black : draw;
    };
  };
  add("White", true, std::mem_fn(&KnownGame::white));
  add("Black", true, std::mem_fn(&KnownGame::black));
  add("Variant", false, std::mem_fn(&KnownGame::variant));
  add("Termination", false, std::mem_fn(&KnownGame::ending));
  if (const int layout = dice.Below(3); layout == 0) {
    add("final_fen", true, std::mem_fn(&KnownGame::end));
  } else {
    add("start_fen", false, std::mem_fn(&KnownGame::start));
    add(layout == 1 ? "moves" : "pgn", true, std::mem_fn(&KnownGame::moves));
  }
  if (const int layout = dice.Below(3); layout == 0) {
    add("Result", true, std::mem_fn(&KnownGame::result));
  } else if (layout == 1) {
    add("winner", true, by_result("white", "black", "draw"));
  } else {
    add("color", true, [](const KnownGame&) { return "black"; });
    add("result", true, by_result("loss", "win", "draw"));
  }
  return table;
}

void Mistreat(Dice& dice, Table& table) {
  const size_t at = dice.Below(table.size());
  Column& column = table[at];
  switch (dice.Below(4)) {
    case 0:
      column.name = absl::StrCat("x", at);
      break;
    case 1:
      if (column.may_be_dropped) table.erase(table.begin() + std::ptrdiff_t(at));
      break;
    case 2:
      std::swap(column, table.front());
      break;
    default:
      if (!column.may_be_dropped && column.name != "start_fen") break;
      std::ranges::fill(column.values, dice.Pick(std::vector<std::string>{"17", "true", "x y"}));
  }
}

std::string TextOfTable(Dice& dice, const Table& table) {
  const size_t rows = table[0].values.size();
  const auto joined = [&](const char* between, auto part_of) {
    return absl::StrJoin(table, between,
                         [&](std::string* out, const Column& column) { *out += part_of(column); });
  };
  const int layout = dice.Below(6);
  std::vector<std::string> lines;
  if (layout < 3) {
    const char* delimiter = std::array{",", "\t", ";"}[layout];
    lines.push_back(joined(delimiter, [](const Column& column) { return column.name; }));
    for (size_t row = 0; row < rows; ++row)
      lines.push_back(joined(delimiter, [&](const Column& column) { return column.values[row]; }));
    return absl::StrJoin(lines, "\n") + "\n";
  }
  for (size_t row = 0; row < rows; ++row) {
    lines.push_back("{" +
                    joined(",",
                           [&](const Column& column) {
                             return absl::StrCat("\"", column.name, "\":\"", column.values[row],
                                                 "\"");
                           }) +
                    "}");
  }
  if (layout == 3) return absl::StrJoin(lines, "\n") + "\n";
  if (layout == 4) return "[" + absl::StrJoin(lines, ",\n") + "]\n";
  return "{" +
         joined(",",
                [&](const Column& column) {
                  std::string members;
                  for (size_t row = 0; row < rows; ++row)
                    absl::StrAppend(&members, row ? "," : "", "\"", row, "\":\"",
                                    column.values[row], "\"");
                  return absl::StrCat("\"", column.name, "\":{", members, "}");
                }) +
         "}\n";
}

std::string AsPgn(const std::vector<KnownGame>& games) {
  std::string text;
  for (const KnownGame& game : games) {
    absl::StrAppend(&text, "[White \"", game.white, "\"]\n[Variant \"", game.variant,
                    "\"]\n[Termination \"", game.ending, "\"]\n[FEN \"", game.start, "\"]\n\n",
                    game.moves, " ", game.result, "\n\n");
  }
  return text;
}

// Nothing if the audit says that it is incomplete.
std::optional<std::set<double>> WrongGamesIn(const std::string& text, double& games) {
  const AuditedText audit = AuditText("games", text).value();
  games = audit.summary.games();
  if (!audit.summary.files(0).error().empty()) return std::nullopt;
  std::set<double> wrong;
  for (const Finding& found : audit.findings) wrong.insert(found.record.game());
  return wrong;
}

std::set<double> WrongAmong(const std::vector<KnownGame>& games, double first) {
  std::set<double> wrong;
  for (int at = 0; at < std::min<double>(first, std::ssize(games)); ++at) {
    if (games[at].is_wrong) wrong.insert(at + 1);
  }
  return wrong;
}

TEST(Layouts, GiveTheRightFindingsOrAnErrorWhateverBefallsTheirColumns) {
  Dice dice(1);
  std::vector<KnownGame> games = KnownGames();
  int complete = 0;
  for (int round = 0; round < 600; ++round) {
    std::swap(games[0], games[dice.Below(games.size())]);
    Table table = TableOf(dice, games);
    const int mistreatments = dice.Below(4);
    for (int i = 0; i < mistreatments; ++i) Mistreat(dice, table);
    const std::string text = TextOfTable(dice, table);
    double counted = 0;
    const auto wrong = WrongGamesIn(text, counted);
    ASSERT_TRUE(wrong || mistreatments > 0) << text;
    if (!wrong) continue;
    ++complete;
    ASSERT_EQ(counted, std::ssize(games)) << text;
    ASSERT_EQ(*wrong, WrongAmong(games, counted)) << text;
  }
  EXPECT_GT(complete, 200);
}

TEST(Layouts, GiveTheRightFindingsOrAnErrorWhenJoined) {
  Dice dice(2);
  const std::vector<KnownGame> games = KnownGames();
  std::vector<KnownGame> others = games;
  for (KnownGame& game : others) game.white += "2";
  std::vector<KnownGame> all = games;
  all.insert(all.end(), others.begin(), others.end());
  const auto any_file = [&](const std::vector<KnownGame>& part) {
    const std::string text = dice.OneIn(3) ? AsPgn(part) : TextOfTable(dice, TableOf(dice, part));
    return dice.OneIn(4) ? Packed(text, Packing::kUtf16) : text;
  };
  for (int round = 0; round < 300; ++round) {
    std::string text = any_file(games);
    text += any_file(others);
    double counted = 0;
    const auto wrong = WrongGamesIn(text, counted);
    ASSERT_TRUE(!wrong || (counted == std::ssize(all) && wrong == WrongAmong(all, counted)))
        << text;
  }
}

TEST(Layouts, GiveTheRightFindingsOrAnErrorWhenCut) {
  Dice dice(3);
  const std::vector<KnownGame> games = KnownGames();
  for (int round = 0; round < 600; ++round) {
    std::string text = dice.OneIn(3) ? AsPgn(games) : TextOfTable(dice, TableOf(dice, games));
    text.resize(dice.Between(static_cast<int>(text.size() / 3), static_cast<int>(text.size())));
    double counted = 0;
    const auto wrong = WrongGamesIn(text, counted);
    ASSERT_TRUE(!wrong || wrong == WrongAmong(games, counted)) << text;
  }
}

}  // namespace
}  // namespace flagfall
