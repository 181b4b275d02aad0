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
#include "absl/strings/str_split.h"
#include "adjudicator/games/scoring.h"
#include "adjudicator/report/finding.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

using google::protobuf::FieldDescriptor;

// All but `line` are fields of a finding. Programs count on the order: new columns go at the end.
constexpr char kFindingColumns[] =
    "kind,file,game,site,variant,fen,white,black,date,result,ending,reason,rule_check,rules,"
    "explanation,line,wronged,wronged_color,correct_result,white_rating,black_rating,rating_lost,"
    "rating_gained,rated,speed,time_control,event,game_id,stated_ending,plies,dead_after_ply,"
    "no_chance_after_ply,deciding_move,round,white_team,black_team,white_fide_id,black_fide_id,"
    "white_rating_change,black_rating_change,identity";

// The ledger has the first of one player, and then the second, which are fields of the finding.
constexpr char kPlayerColumns[] =
    "player,color,opponent,score_before,score_after,rating,rating_change,team,fide_id";
constexpr char kGameColumns[] = "event,round,date,site,game_id,file,game";

// Empty if the field is unset, or has an enum value of a later release.
std::string FieldCell(const v1::Finding& finding, const std::string& name) {
  if (name == "line") return TextCell(absl::StrJoin(finding.analysis().line(), " "));
  if (name == "game") return Digits(finding.game());
  const FieldDescriptor* field = v1::Finding::descriptor()->FindFieldByName(name);
  const google::protobuf::Reflection& fields = *v1::Finding::GetReflection();
  if (!fields.HasField(finding, field)) return "";
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_BOOL:
      return fields.GetBool(finding, field) ? "true" : "false";
    case FieldDescriptor::CPPTYPE_INT32:
      return absl::StrCat(fields.GetInt32(finding, field));
    case FieldDescriptor::CPPTYPE_UINT32:
      return absl::StrCat(fields.GetUInt32(finding, field));
    case FieldDescriptor::CPPTYPE_ENUM: {
      const auto* value =
          field->enum_type()->FindValueByNumber(fields.GetEnumValue(finding, field));
      return value ? std::string(value->name()) : "";
    }
    default:
      return TextCell(fields.GetString(finding, field));
  }
}

std::string RowOfFields(const v1::Finding& finding, const char* columns) {
  std::vector<std::string> cells = absl::StrSplit(columns, ',');
  for (std::string& cell : cells) cell = FieldCell(finding, cell);
  return absl::StrJoin(cells, ",") + "\n";
}

// Earlier releases stored only what the loser lost and the winner gained.
std::string OldRatingChangeCell(const v1::Finding& finding, Color side) {
  if (RecordedResult(finding) == WinFor(side)) return FieldCell(finding, "rating_gained");
  return finding.has_rating_lost() ? absl::StrCat(-int64_t{finding.rating_lost()}) : "";
}

std::string LedgerRow(const v1::Finding& finding, Color side) {
  const std::string color = side == kWhite ? "white" : "black";
  const std::string change = FieldCell(finding, color + "_rating_change");
  const std::string cells[] = {
      FieldCell(finding, color),
      color,
      FieldCell(finding, side == kWhite ? "black" : "white"),
      absl::StrCat(ScoreOf(side, RecordedResult(finding))),
      absl::StrCat(ScoreOf(side, ParseGameResult(finding.correct_result()))),
      FieldCell(finding, color + "_rating"),
      change.empty() ? OldRatingChangeCell(finding, side) : change,
      FieldCell(finding, color + "_team"),
      FieldCell(finding, color + "_fide_id")};
  return absl::StrJoin(cells, ",") + "," + RowOfFields(finding, kGameColumns);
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

std::string CsvHeader() { return absl::StrCat(kFindingColumns, "\n"); }
std::string FindingAsCsv(const v1::Finding& finding) {
  return RowOfFields(finding, kFindingColumns);
}

std::string LedgerHeader() { return absl::StrCat(kPlayerColumns, ",", kGameColumns, "\n"); }

std::string LedgerRows(const v1::Finding& finding) {
  if (finding.wronged_color() == v1::COLOR_UNSPECIFIED) return "";
  return LedgerRow(finding, kWhite) + LedgerRow(finding, kBlack);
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
                          total.rating_lost ? absl::StrCat(*total.rating_lost) : "",
                          total.score_owed);
  }
  return table;
}

}  // namespace flagfall
