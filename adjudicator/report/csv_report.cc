#include "adjudicator/report/csv_report.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/games/scoring.h"
#include "adjudicator/report/finding.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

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
          {"deciding_move", TextCell(finding.deciding_move())},
          {"round", TextCell(finding.round())},
          {"white_team", TextCell(finding.white_team())},
          {"black_team", TextCell(finding.black_team())},
          {"white_fide_id", TextCell(finding.white_fide_id())},
          {"black_fide_id", TextCell(finding.black_fide_id())},
          {"white_rating_change",
           NumberCell(finding.has_white_rating_change(), finding.white_rating_change())},
          {"black_rating_change",
           NumberCell(finding.has_black_rating_change(), finding.black_rating_change())},
          {"identity", TextCell(finding.identity())}};
}

// Earlier releases stored only what the loser lost and the winner gained.
std::string RatingChangeCell(const v1::Finding& finding, Color side) {
  if (side == kWhite && finding.has_white_rating_change())
    return absl::StrCat(finding.white_rating_change());
  if (side == kBlack && finding.has_black_rating_change())
    return absl::StrCat(finding.black_rating_change());
  return RecordedResult(finding) == WinFor(side)
             ? NumberCell(finding.has_rating_gained(), finding.rating_gained())
             : NumberCell(finding.has_rating_lost(), -int64_t{finding.rating_lost()});
}

std::vector<Cell> LedgerCellsOf(const v1::Finding& finding, Color side) {
  const bool white = side == kWhite;
  return {{"player", TextCell(white ? finding.white() : finding.black())},
          {"color", white ? "white" : "black"},
          {"opponent", TextCell(white ? finding.black() : finding.white())},
          {"score_before", absl::StrCat(ScoreOf(side, RecordedResult(finding)))},
          {"score_after", absl::StrCat(ScoreOf(side, ParseGameResult(finding.correct_result())))},
          {"rating", white ? NumberCell(finding.has_white_rating(), finding.white_rating())
                           : NumberCell(finding.has_black_rating(), finding.black_rating())},
          {"rating_change", RatingChangeCell(finding, side)},
          {"team", TextCell(white ? finding.white_team() : finding.black_team())},
          {"fide_id", TextCell(white ? finding.white_fide_id() : finding.black_fide_id())},
          {"event", TextCell(finding.event())},
          {"round", TextCell(finding.round())},
          {"date", TextCell(finding.date())},
          {"site", TextCell(finding.site())},
          {"game_id", TextCell(finding.game_id())},
          {"file", TextCell(finding.file())},
          {"game", Digits(finding.game())}};
}

std::string HeaderOf(const std::vector<Cell>& cells) {
  return absl::StrJoin(cells, ",", [](std::string* row, const Cell& cell) { *row += cell.first; }) +
         "\n";
}

std::string RowOf(const std::vector<Cell>& cells) {
  return absl::StrJoin(cells, ",",
                       [](std::string* row, const Cell& cell) { *row += cell.second; }) +
         "\n";
}

}  // namespace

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

std::string CsvHeader() { return HeaderOf(CellsOf({})); }
std::string FindingAsCsv(const v1::Finding& finding) { return RowOf(CellsOf(finding)); }

std::string LedgerHeader() { return HeaderOf(LedgerCellsOf({}, kWhite)); }

std::string LedgerRows(const v1::Finding& finding) {
  if (finding.wronged_color() == v1::COLOR_UNSPECIFIED) return "";
  return RowOf(LedgerCellsOf(finding, kWhite)) + RowOf(LedgerCellsOf(finding, kBlack));
}

void PlayerTotals::Add(const v1::Finding& finding) {
  if (finding.wronged_color() == v1::COLOR_UNSPECIFIED) return;
  Total& total = totals_[finding.wronged().empty() ? "?" : finding.wronged()];
  ++total.games;
  total.score_owed +=
      std::abs(OwedToWhite(RecordedResult(finding), ParseGameResult(finding.correct_result())));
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
