#include "adjudicator/formats/tables/table_games.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/field_reader.h"
#include "adjudicator/formats/tables/table_reader.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// Reads up to a header, if no more than a title stands above it.
bool FindHeader(TableReader& reader, TableRow& row) {
  constexpr int kMostTitleRows = 20;
  for (int titles = 0; titles < kMostTitleRows && reader.Next(row);) {
    if (row.kind == TableRow::kHeader) return true;
    if (row.kind == TableRow::kRemark) continue;
    if (row.fen >= 0 || row.FirstField().ends_with("\"]")) break;
    ++titles;
  }
  return false;
}

// Without the title.
std::string_view RowsOf(const GameText& games) {
  TableReader reader(games.text);
  TableRow row;
  if (!games.header.empty() || !FindHeader(reader, row)) return games.text;
  return games.text.substr(row.text.data() - games.text.data());
}

bool SpellsColor(std::string_view word) {
  return SameLetters(word, "white") || SameLetters(word, "black");
}

// What needs no header: a variant's name before the FEN, and a link anywhere.
void OfferUnnamed(std::string_view row, std::string_view fen, GameFields& fields) {
  std::string_view before = row.substr(0, fen.data() - row.data());
  before = before.substr(0, before.find_last_not_of(" \t,;|\"'") + 1);
  before = TrimCell(before.substr(before.find_last_of("\t,;|\"") + 1));
  if (!before.empty() && ParseVariant(before).ok()) fields.Offer(Field::kVariant, before);
  for (std::string_view word; !(word = TakeWord(row)).empty();) {
    if (word.starts_with("http") && !fields.Has(Field::kSite)) fields.Offer(Field::kLink, word);
  }
}

// Such as a row of totals or of units.
bool SaysNothing(const GameRecord& record) {
  return record.moves_missing && record.result == GameResult::kUnknown &&
         IsUnknownEnding(record.termination);
}

class RowGames : public GameReader {
 public:
  explicit RowGames(const GameText& games) : table_(RowsOf(games), games.header) { ReadHeader(); }

  std::string warning() const override { return warning_; }

 private:
  std::string_view Read(GameRecord& record) override {
    while (table_.Next(row_)) {
      if (row_.kind == TableRow::kHeader) ReadHeader();
      if (row_.kind != TableRow::kData) continue;
      record = row_.text.size() > kMostRecordBytes ? OversizedRecord() : RecordOfRow();
      if (!SaysNothing(record)) return TrimEnd(row_.text).empty() ? row_.text : TrimEnd(row_.text);
    }
    return {};
  }

  void ReadHeader() {
    DelimitedRow header;
    DelimitedReader(table_.header()).Next(header);
    names_ = std::move(header.fields);
  }

  GameRecord RecordOfRow() {
    GameFields fields;
    const std::vector<std::optional<Field>>& columns = table_.columns();
    row_.fields.resize(std::max(row_.fields.size(), columns.size()));
    for (size_t at = 0; at < columns.size(); ++at) {
      if (columns[at]) fields.Offer(*columns[at], row_.fields[at]);
    }
    GameRecord record = table_.holds_games() ? fields_.Read(fields) : RecordOfPosition(fields);
    const std::string_view date = fields[Field::kDate];
    if (record.date.day == 0 && date.size() > 7 && date.find('?') == date.npos) {
      warning_ = absl::StrCat("the date ", Quoted(date),
                              " was not read in full; write the year first, as in 2019-03-04");
    }
    return record;
  }

  GameRecord RecordOfPosition(GameFields& fields) {
    const std::vector<std::optional<Field>>& columns = table_.columns();
    const std::string_view line = Trim(row_.text);
    const std::string_view fen = FenIn(line);
    if (fen.empty()) {
      GameRecord refused;
      refused.status = absl::InvalidArgumentError("there is no FEN in the line " + Quoted(line));
      return refused;
    }
    OfferUnnamed(line, fen, fields);
    if (columns.empty()) {
      fields[Field::kFen] = fen;
      OfferWinnerAfter(line.substr(fen.data() + fen.size() - line.data()), fields);
    } else {
      std::string_view& named = fields[*columns[table_.fen_column()]];
      named = FenIn(named).empty() ? fen : FenIn(named);
      OfferSide(fields);
    }
    return fields_.Read(fields);
  }

  static void OfferWinnerAfter(std::string_view rest, GameFields& fields) {
    for (std::string_view word; !(word = TakeWord(rest)).empty();) {
      if (SpellsColor(word)) fields.Offer(Field::kWinner, word);
    }
  }

  // A position file names the side that is to win. Any other column of colours might be either.
  void OfferSide(GameFields& fields) {
    if (fields.Has(Field::kWinner) || fields.Has(Field::kLoser)) return;
    for (size_t at = 0; at < names_.size(); ++at) {
      if (table_.columns()[at] || !ColorNamed(row_.fields[at])) continue;
      if (IsWord(names_[at], {"side", "color", "colour", "player"})) {
        fields.Offer(Field::kWinner, row_.fields[at]);
      } else if (!fields.Has(Field::kResult) && !IsWord(names_[at], {"turn", "sidetomove"})) {
        warning_ = absl::StrCat("the column ", Quoted(names_[at]),
                                " was not used; call it winner or loser if it is one of those");
      }
    }
  }

  TableReader table_;
  TableRow row_;
  std::vector<std::string> names_;  // Of the columns.
  FieldReader fields_;
  std::string warning_;
};

}  // namespace

std::unique_ptr<GameReader> TableGameReader(const GameText& games) {
  return std::make_unique<RowGames>(games);
}

TableKind KindOfTable(std::string_view head) {
  TableReader reader(head);
  TableRow row;
  if (!FindHeader(reader, row)) return TableKind::kWithoutHeader;
  const auto has = [&](std::string_view name) {
    return std::ranges::find(row.fields, name, PlainName) != row.fields.end();
  };
  if (has("kind") && has("rulecheck")) return TableKind::kFindings;
  return reader.holds_games() ? TableKind::kGames : TableKind::kPositions;
}

}  // namespace flagfall
