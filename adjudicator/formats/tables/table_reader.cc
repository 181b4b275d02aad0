#include "adjudicator/formats/tables/table_reader.h"

#include <algorithm>
#include <utility>

#include "adjudicator/formats/field_reader.h"
#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

constexpr std::string_view kWordBreaks = " \t\r\n,;|\"'";

bool BeginsRemark(std::string_view text) {
  return text.starts_with('#') || text.starts_with("//") || text.starts_with("```") ||
         text.starts_with("sep=");
}

bool IsBoard(std::string_view word) {
  return LooksLikeFen(word) && !word.starts_with("http") && word[0] != '/';
}

// Whether the word can follow the `fields` fields that `fen` has so far.
bool ContinuesFen(std::string_view fen, int fields, std::string_view word) {
  if (fields < 4) {
    return !word.starts_with('#') && !word.starts_with("http") && !SameLetters(word, "white") &&
           !SameLetters(word, "black");
  }
  // Three-check adds a field to the two counters.
  const bool counts_checks = word.find('+') != word.npos || fen.find('+') != fen.npos;
  return word.find_first_not_of("0123456789+") == word.npos && fields < (counts_checks ? 7 : 6);
}

}  // namespace

std::string_view TakeWord(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(kWordBreaks), rest.size()));
  const std::string_view word = rest.substr(0, rest.find_first_of(kWordBreaks));
  rest.remove_prefix(word.size());
  return word;
}

std::string_view FenIn(std::string_view text) {
  std::string_view fen = TakeWord(text);
  while (!fen.empty() && !IsBoard(fen)) fen = TakeWord(text);
  for (int fields = 1; !fen.empty() && text.starts_with(' '); ++fields) {
    const std::string_view next = text.substr(std::min(text.find_first_not_of(' '), text.size()));
    const std::string_view word = TakeWord(text);
    if (word.empty() || word.data() != next.data() || !ContinuesFen(fen, fields, word)) break;
    fen = {fen.data(), word.data() + word.size()};
  }
  return fen;
}

std::string_view TableRow::FirstField() const {
  const auto first = std::ranges::find_if_not(fields, &std::string::empty);
  return first == fields.end() ? std::string_view() : *first;
}

TableReader::TableReader(std::string_view text, std::string_view header, int64_t first_line)
    : rows_(text, first_line) {
  if (DelimitedRow row; DelimitedReader(header).Next(row)) TakeAsHeader(row);
}

bool TableReader::TakeAsHeader(const DelimitedRow& row) {
  // Among games, a player may be called "Position" and an id may spell "FEN".
  const auto is_number = [](const std::string& field) { return IsDigit(field[0]); };
  const auto is_known = [](const std::string& field) { return FieldNamed(field).has_value(); };
  if (holds_games_ && row.text != header_ &&
      (std::ranges::any_of(row.fields, is_number) ||
       2 * std::ranges::count_if(row.fields, is_known) <= std::ssize(row.fields))) {
    return false;
  }
  std::vector<std::optional<Field>> columns;
  GameFields named;
  for (const std::string& name : row.fields) {
    columns.push_back(FieldNamed(name));
    if (columns.back()) named[*columns.back()] = name;
  }
  auto fen = std::ranges::find(columns, Field::kFen);
  if (fen == columns.end()) fen = std::ranges::find(columns, Field::kLastFen);
  // Such as "FEN at the flag".
  for (size_t at = 0; fen == columns.end() && columns.size() > 1 && at < columns.size(); ++at) {
    if (columns[at] || row.fields[at].find("FEN") == std::string::npos) continue;
    columns[at] = Field::kFen;
    fen = columns.begin() + std::ptrdiff_t(at);
  }
  if (fen == columns.end() && (columns.size() == 1 || !DescribeGame(named))) return false;
  fen_column_ = fen == columns.end() ? -1 : static_cast<int>(fen - columns.begin());
  holds_games_ = fen_column_ < 0 || named.Has(Field::kMoves) || named.Has(Field::kPgn);
  columns_ = std::move(columns);
  header_ = row.text;
  rows_.UseDelimiter(row.delimiter);
  return true;
}

bool TableReader::Next(TableRow& row) {
  if (!rows_.Next(row)) return false;
  // A table that is joined to this one may have another delimiter.
  if (row.fields.size() == 1 && !header_.empty() && !LooksLikeFen(row.text)) {
    DelimitedReader(row.text, row.line).Next(row);
  }
  const auto fen = std::ranges::find_if(row.fields, LooksLikeFen);
  row.fen = fen == row.fields.end() ? -1 : static_cast<int>(fen - row.fields.begin());
  const std::string_view first = row.FirstField();
  // An event may be called "#1 Arena".
  const bool is_game = holds_games_ && row.fields.size() == columns_.size();
  const bool is_remark = first.empty() || (!is_game && BeginsRemark(first));
  // A column headed "#" does not make a remark of the header.
  const bool may_be_header = row.fen < 0 && (!is_remark || first == "#");
  row.kind = may_be_header && TakeAsHeader(row) ? TableRow::kHeader
             : is_remark                        ? TableRow::kRemark
                                                : TableRow::kData;
  return true;
}

size_t EndOfWholeRowsUnder(std::string& header, std::string_view text) {
  TableReader reader(text.substr(0, text.find_last_of("\r\n") + 1), header);
  size_t end = 0;
  for (TableRow row; reader.Next(row) && !row.open_quote; end += row.text.size()) {
    if (row.kind == TableRow::kHeader) header = reader.header();
  }
  return end;
}

size_t EndOfWholeRows(std::string_view text) {
  if (text.find('"') == text.npos) return text.rfind('\n') + 1;
  std::string header;
  return EndOfWholeRowsUnder(header, text);
}

}  // namespace flagfall
