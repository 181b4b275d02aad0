// The rows of a table as games. Without a header, each is a position that was lost on time.
#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/ending_words.h"
#include "adjudicator/formats/field_reader.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/formats/tables/table_reader.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/formats/traces.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// Without a title that stands above the header, or above the first FEN.
std::string_view RowsOf(const GameText& games, const ColumnNames& names) {
  constexpr int kMostTitleRows = 20;
  if (games.continues) return games.text;
  TableReader reader(games.text, {}, &names);
  const char* start = nullptr;
  TableRow row;
  for (int titles = 0; titles < kMostTitleRows && reader.Next(row);
       titles += row.kind != TableRow::kRemark) {
    if (row.kind == TableRow::kHeader) start = row.text.data();
    if (row.kind == TableRow::kHeader && DescribeGame(reader.columns())) break;
    if (row.kind != TableRow::kData) continue;
    if (!start && row.fen >= 0) start = row.text.data();
    if (std::ranges::count(row.text, '/') > 2 || row.FirstField().ends_with("\"]") ||
        HasBoardInACell(row.text))
      break;
  }
  return start ? games.text.substr(start - games.text.data()) : games.text;
}

// What R, pandas, databases and spreadsheets write for a value that is missing.
bool IsMissing(std::string_view value) {
  constexpr std::string_view kMarks[] = {"NA",   "N/A", "#N/A", "<NA>", "NULL",
                                         "null", "NaN", "nan",  "None", "\\N"};
  return std::ranges::find(kMarks, value) != std::end(kMarks);
}

// For a value that stands beside a FEN without a header. Nothing if it is not understood.
std::optional<Field> FieldByValue(std::string_view value, bool follows_fen) {
  if (value.starts_with("http")) return Field::kLink;
  if (ParseGameResult(value) != GameResult::kUnknown) return Field::kResult;
  if (follows_fen && IsWord(value, {"white", "black"})) return Field::kSide;
  if (IsLetter(value[0]) && ParseVariant(value).ok()) return Field::kVariant;
  const bool is_id = std::ranges::any_of(value, IsDigit) && value.find(' ') == value.npos;
  if (is_id || IsMissing(value) || IsWord(value, {"winnable", "unwinnable", "true", "false", ""}))
    return Field::kNothing;
  return IsUnknownEnding(TerminationInWords(value)) ? std::nullopt : std::optional(Field::kEnding);
}

class RowGames : public GameReader {
 public:
  using GameReader::GameReader;

 private:
  std::string_view Read(GameRecord& record) override {
    while (table_.Next(row_)) {
      if (row_.kind == TableRow::kHeader) is_described_ = false;
      if (row_.kind != TableRow::kData || IsTotal() || IsFooter()) continue;
      record = row_.text.size() > kMostRecordBytes ? OversizedRecord() : RecordOfRow();
      return TrimEnd(row_.text).empty() ? row_.text : TrimEnd(row_.text);
    }
    return {};
  }

  bool IsTotal() const {
    return IsWord(row_.FirstField(), {"total", "totals", "sum", "grandtotal"}) &&
           !HasBoardInACell(row_.text) && std::ranges::none_of(row_.fields, [](auto& value) {
             return ParseGameResult(value) != GameResult::kUnknown;
           });
  }

  // Such as the "(5 rows)" of a database's client.
  bool IsFooter() const {
    return table_.columns().size() > 1 && row_.fields.size() == 1 && row_.text.starts_with('(');
  }

  // Spreadsheets leave out empty cells at the end of a row, but so does a cut.
  absl::Status CheckShape(const GameRecord& record, size_t cell_count) const {
    const size_t columns = table_.columns().size();
    const bool has_no_result =
        record.result == GameResult::kUnknown && record.origin != Origin::kFenList;
    if (cell_count != columns && columns > 1 && has_no_result) {
      return absl::DataLossError(
          absl::StrCat("the row has ", cell_count, " cells where the header has ", columns));
    }
    if (IsLineEnd(row_.text.back()) || !record.status.ok()) return absl::OkStatus();
    const bool lost_winner = cells_.back().value.empty() && cells_.back().Holds({Field::kWinner});
    if (columns > 1 && (cell_count < columns || lost_winner))
      return absl::DataLossError("the last row may be cut short; if it is whole, end its line");
    if (record.moves_missing || ReplayToEnd(record).ok()) return absl::OkStatus();
    return absl::DataLossError(
        absl::StrCat("the last row may be cut short: ", ReplayToEnd(record).status().message()));
  }

  GameRecord RecordOfRow() {
    kept_.clear();
    const size_t cell_count = row_.fields.size();
    if (row_.text.substr(0, 6).find("{\"") != std::string_view::npos)
      return RefusedRecord(absl::DataLossError("JSON is joined to the table; audit the two apart"));
    if (table_.columns().size() > 1) {
      TakeNamedCells();
    } else if (!TakeUnnamedCells()) {
      return RefusedRecord(Invalid("there is no FEN in the line ", Quoted(Trim(row_.text))));
    }
    GameRecord record = RecordOf(cells_, {}, kept_);
    record.status.Update(CheckShape(record, cell_count));
    for (const Cell& cell : cells_) {
      const bool is_date = cell.fields.size() == 1 && cell.fields[0] == Field::kDate;
      if (!is_date || record.date.day != 0 || cell.value.size() < 8 || Mentions(cell.value, "?"))
        continue;
      remarks_.warning =
          absl::StrCat("the date ", Quoted(cell.value),
                       " was not read in full; write the year first, as in 2019-03-04");
    }
    return record;
  }

  void TakeNamedCells() {
    if (!std::exchange(is_described_, true)) {
      cells_ = table_.columns();
      remarks_.notes.push_back(DescribeColumns(cells_));
    }
    cells_.resize(table_.columns().size());
    row_.fields.resize(std::max(row_.fields.size(), cells_.size()));
    for (size_t at = 0; at < row_.fields.size(); ++at) {
      const std::string_view value =
          IsMissing(row_.fields[at]) ? "" : std::string_view(row_.fields[at]);
      if (at < table_.columns().size()) {
        cells_[at].value = static_cast<int>(at) == table_.fen_column() && !FenIn(value).empty()
                               ? FenIn(value)
                               : value;
      } else if (!value.empty()) {
        cells_.push_back({"", value});
      }
    }
  }

  // These columns are named by their numbers. False if there is no FEN.
  bool TakeUnnamedCells() {
    if (row_.fen < 0) return false;
    const std::string_view cell = row_.fields[row_.fen];
    const std::string_view fen = FenIn(cell);
    if (fen.empty()) return false;
    cells_.clear();
    const auto add = [&](size_t column, std::string_view value, bool must_be_understood) {
      Cell added = options_.columns.CellNamed(kept_.emplace_back(absl::StrCat(column + 1)), value);
      const bool follows_fen = !cells_.empty() && cells_.back().value.data() == fen.data();
      if (const auto field = FieldByValue(value, follows_fen); field && !added.chosen)
        added.fields = {*field};
      if (must_be_understood || !added.fields.empty()) cells_.push_back(std::move(added));
    };
    const bool has_operations =
        row_.delimiter == ';' && Trim(row_.text).ends_with(';') && fen.end() != cell.end();
    for (size_t at = 0; at < row_.fields.size() && !row_.fields[at].starts_with('#'); ++at) {
      if (static_cast<int>(at) != row_.fen) {
        if (!row_.fields[at].empty()) add(at, row_.fields[at], true);
        continue;
      }
      if (const std::string_view before = Trim({cell.begin(), fen.begin()}); !before.empty())
        add(at, before, SpeaksOfResult(before));
      cells_.push_back({kept_.emplace_back(absl::StrCat(at + 1)), fen, {Field::kLastFen}});
      if (has_operations) break;
      std::string_view rest(fen.end(), cell.end());
      for (std::string_view word; !(word = TakeWord(rest)).empty();) {
        if (word.starts_with('#')) return true;
        add(at, word, SpeaksOfResult(word));
      }
    }
    return true;
  }

  TableReader table_{RowsOf(games_, options_.columns), games_.header, &options_.columns};
  TableRow row_;
  std::vector<Cell> cells_;
  bool is_described_ = false;
};

}  // namespace

std::unique_ptr<GameReader> TableGameReader(const GameText& games, const ReadOptions& options) {
  return std::make_unique<RowGames>(games, options);
}

}  // namespace flagfall
