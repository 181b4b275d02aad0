#include "adjudicator/report/csv_report.h"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/report/finding.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

std::string TextCell(const std::string& text) {
  std::string cell = Printable(text);
  // A spreadsheet would run these as formulas.
  const size_t first = cell.find_first_not_of(' ');
  if (cell != "-" && first != std::string::npos && cell.find_first_of("=+-@") == first) {
    cell.insert(0, 1, '\'');
  }
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return absl::StrCat("\"", absl::StrReplaceAll(cell, {{"\"", "\"\""}}), "\"");
}

std::string NumberCell(bool known, int64_t number) { return known ? absl::StrCat(number) : ""; }

template <typename Enum>
std::string EnumCell(Enum value) {
  const auto* named = google::protobuf::GetEnumDescriptor<Enum>()->FindValueByNumber(value);
  return value != 0 && named ? std::string(named->name()) : "";
}

using Cell = std::pair<const char*, std::string>;

// Each column's name, and its cell. Programs count on the order: new columns go at the end.
std::vector<Cell> CellsOf(const v1::Finding& finding) {
  return {{"kind", EnumCell(finding.kind())},
          {"file", TextCell(finding.file())},
          {"game", Digits(finding.game())},
          {"site", TextCell(finding.site())},
          {"variant", TextCell(finding.variant())},
          {"fen", TextCell(finding.fen())},
          {"white", TextCell(finding.white())},
          {"black", TextCell(finding.black())},
          {"date", TextCell(finding.date())},
          {"result", TextCell(finding.result())},
          {"ending", EnumCell(finding.ending())},
          {"reason", TextCell(finding.reason())},
          {"rule_check", EnumCell(finding.rule_check())},
          {"rules", EnumCell(finding.rules())},
          {"explanation", TextCell(finding.explanation())},
          {"line", TextCell(absl::StrJoin(finding.analysis().line(), " "))},
          {"wronged", TextCell(finding.wronged())},
          {"wronged_color", EnumCell(finding.wronged_color())},
          {"correct_result", TextCell(finding.correct_result())},
          {"white_rating", NumberCell(finding.has_white_rating(), finding.white_rating())},
          {"black_rating", NumberCell(finding.has_black_rating(), finding.black_rating())},
          {"rating_lost", NumberCell(finding.has_rating_lost(), finding.rating_lost())},
          {"rating_gained", NumberCell(finding.has_rating_gained(), finding.rating_gained())},
          {"rated", finding.has_rated() ? (finding.rated() ? "true" : "false") : ""},
          {"speed", TextCell(finding.speed())},
          {"time_control", TextCell(finding.time_control())},
          {"event", TextCell(finding.event())},
          {"game_id", TextCell(finding.game_id())},
          {"stated_ending", TextCell(finding.stated_ending())},
          {"plies", NumberCell(finding.has_plies(), finding.plies())},
          {"dead_after_ply", NumberCell(finding.has_dead_after_ply(), finding.dead_after_ply())},
          {"no_chance_after_ply",
           NumberCell(finding.has_no_chance_after_ply(), finding.no_chance_after_ply())},
          {"deciding_move", TextCell(finding.deciding_move())}};
}

}  // namespace

std::string CsvHeader() {
  const auto append = [](std::string* row, const Cell& cell) { *row += cell.first; };
  return absl::StrJoin(CellsOf({}), ",", append) + "\n";
}

std::string FindingAsCsv(const v1::Finding& finding) {
  const auto append = [](std::string* row, const Cell& cell) { *row += cell.second; };
  return absl::StrJoin(CellsOf(finding), ",", append) + "\n";
}

void PlayerTotals::Add(const v1::Finding& finding) {
  if (finding.wronged_color() == v1::COLOR_UNSPECIFIED) return;
  Total& total = totals_[finding.wronged().empty() ? "?" : finding.wronged()];
  ++total.games;
  total.score_owed += ScoreOwed(finding);
  if (finding.has_rating_lost()) {
    total.rating_lost = total.rating_lost.value_or(0) + finding.rating_lost();
  }
}

std::string PlayerTotals::AsCsv() const {
  std::vector<std::pair<std::string, Total>> players(totals_.begin(), totals_.end());
  std::ranges::stable_sort(players, std::greater(), [](const auto& player) {
    return std::pair(player.second.games, player.second.rating_lost);
  });
  std::string table = "player,games_wronged,rating_lost,score_owed\n";
  for (const auto& [name, total] : players) {
    absl::StrAppendFormat(&table, "%s,%d,%s,%.1f\n", TextCell(name), total.games,
                          NumberCell(total.rating_lost.has_value(), total.rating_lost.value_or(0)),
                          total.score_owed);
  }
  return table;
}

}  // namespace flagfall
