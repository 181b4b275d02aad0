#include "adjudicator/formats/tables/table_reader.h"

#include <algorithm>
#include <utility>

#include "adjudicator/formats/field_reader.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/formats/traces.h"

namespace flagfall {
namespace {

constexpr std::string_view kWordBreaks = " \t\r\n,;|\"'";

bool IsTableRemark(std::string_view text) {
  return BeginsAsRemark(text) || text.starts_with("sep=");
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

TableReader::TableReader(std::string_view text, std::string_view header, const ColumnNames* names)
    : rest_(text), names_(names) {
  if (DelimitedRow row; ReadDelimitedRow(header, row)) TakeAsHeader(row, true);
}

bool TableReader::TakeAsHeader(const DelimitedRow& row, bool whatever_its_names) {
  // Among games, a player may be called "Position" and an id may spell "FEN".
  const bool may_be_game = holds_games_ && row.text != header_;
  const auto is_number = [](const std::string& field) { return IsDigit(field[0]); };
  if (may_be_game && std::ranges::any_of(row.fields, is_number)) return false;
  std::vector<Cell> columns;
  int known = 0;
  for (const std::string& name : row.fields) {
    columns.push_back((names_ ? *names_ : ColumnNames()).CellNamed(name));
    known += !columns.back().fields.empty();
  }
  if (may_be_game && 2 * known <= std::ssize(columns)) return false;
  const auto column_of = [&](FieldList fields) {
    return IndexWhere(columns, [&](const Cell& cell) { return cell.Holds(fields); });
  };
  int fen = column_of({Field::kFen});
  if (fen < 0) fen = column_of({Field::kLastFen});
  // Such as "FEN at the flag".
  if (fen < 0 && !names_ && columns.size() > 1)
    fen = IndexWhere(row.fields, [](auto& name) { return name.find("FEN") != name.npos; });
  if (fen < 0 && !whatever_its_names && (columns.size() == 1 || !DescribeGame(columns)))
    return false;
  fen_column_ = fen;
  holds_games_ = DescribeGame(columns) && (fen < 0 || column_of({Field::kMoves, Field::kPgn}) >= 0);
  titles_ = row.fields;
  columns_ = std::move(columns);
  for (size_t at = 0; at < titles_.size(); ++at) columns_[at].name = titles_[at];
  header_ = row.text;
  delimiter_ = row.delimiter;
  return true;
}

// Else it is a remark, whatever it names.
bool TableReader::IsHeaderBehindMark(const DelimitedRow& row) const {
  if (!names_ || !header_.empty() || !row.fields[0].starts_with('#')) return false;
  DelimitedRow next;
  return ReadDelimitedRow(rest_, next, delimiter_) && next.delimiter == row.delimiter &&
         !IsTableRemark(next.text) && next.fields.size() == row.fields.size() &&
         row.fields.size() > 1;
}

bool TableReader::Next(TableRow& row) {
  if (!ReadDelimitedRow(rest_, row, delimiter_)) return false;
  rest_.remove_prefix(row.text.size());
  // A table that is joined to this one may have another delimiter.
  if (row.fields.size() == 1 && !header_.empty() && !LooksLikeFen(row.text))
    ReadDelimitedRow(row.text, row);
  row.fen = IndexWhere(row.fields, LooksLikeFen);
  const std::string_view first = row.FirstField();
  // An event may be called "#1 Arena", and a board "#2".
  const bool is_number =
      names_ && fen_column_ > 0 && first.size() > 1 && first[0] == '#' && first[1] != ' ';
  const bool is_game = (holds_games_ || is_number) && row.fields.size() == columns_.size();
  const bool is_remark = first.empty() || (!is_game && IsTableRemark(first));
  // A column headed "#" does not make a remark of the header.
  const bool may_be_header = row.fen < 0 && (!is_remark || first == "#" || IsHeaderBehindMark(row));
  const bool heads_first_table = names_ && !is_remark && !has_data_ && header_.empty() &&
                                 row.fields.size() > 1 && !HasBoardInACell(row.text);
  row.kind = may_be_header && TakeAsHeader(row, heads_first_table) ? TableRow::kHeader
             : is_remark                                           ? TableRow::kRemark
                                                                   : TableRow::kData;
  has_data_ |= row.fen >= 0;
  return true;
}

size_t EndOfWholeRowsUnder(std::string& header, std::string_view text, const ColumnNames* names) {
  TableReader reader(text.substr(0, text.find_last_of("\r\n") + 1), header, names);
  size_t end = 0;
  for (TableRow row; reader.Next(row) && !row.open_quote; end += row.text.size()) {
    if (row.kind == TableRow::kHeader) header = reader.header();
  }
  return end;
}

size_t EndOfWholeRows(std::string_view text) {
  if (text.find('"') == text.npos) return text.rfind('\n') + 1;
  std::string header;
  return EndOfWholeRowsUnder(header, text, nullptr);
}

}  // namespace flagfall
