// The one reader of tables and lists of FENs, for the audit's games and for position files. It
// tells headers and remarks from data, and finds each row's FEN.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "adjudicator/formats/column_names.h"
#include "adjudicator/formats/tables/delimited.h"

namespace flagfall {

// The number of the first column that passes the test, or -1.
template <typename Column, typename Test>
int IndexWhere(const std::vector<Column>& columns, Test test) {
  const auto found = std::ranges::find_if(columns, test);
  return found == columns.end() ? -1 : static_cast<int>(found - columns.begin());
}

struct TableRow : DelimitedRow {
  enum Kind : uint8_t { kData, kHeader, kRemark };

  // That is not empty; empty if there is none.
  std::string_view FirstField() const;

  Kind kind = kData;
  int fen = -1;  // The first field that looks like one.
};

// A header names a column of FENs, or enough columns to describe a game. It holds until the next,
// so tables may be joined.
class TableReader {
 public:
  // `header` is the header() of the reader of the text before, if any.
  // `names` is for a table of games, which may have a header of unknown names, or one behind a "#".
  TableReader(std::string_view text, std::string_view header, const ColumnNames* names = nullptr);

  // False at the end. A blank row counts as a remark.
  bool Next(TableRow& row);

  const std::string& header() const { return header_; }
  // Without their values.
  const std::vector<Cell>& columns() const { return columns_; }
  int fen_column() const { return fen_column_; }  // -1 if there is none.

 private:
  bool TakeAsHeader(const DelimitedRow& row, bool whatever_its_names);
  bool IsHeaderBehindMark(const DelimitedRow& row) const;

  std::string_view rest_;
  char delimiter_ = '\0';  // The header's.
  std::string header_;
  const ColumnNames* names_;
  std::vector<std::string> titles_;
  std::vector<Cell> columns_;
  int fen_column_ = -1;
  bool holds_games_ = false;  // Rather than final positions.
  bool has_data_ = false;
};

// Where the last row that has its line end ends, or 0. `header` is brought up to that place.
size_t EndOfWholeRowsUnder(std::string& header, std::string_view text, const ColumnNames* names);
size_t EndOfWholeRows(std::string_view text);

// The FEN among other words and columns, such as EPD operations; empty if there is none.
std::string_view FenIn(std::string_view text);
// Removes the first word from `rest`. Words are parted by spaces, delimiters and quotation marks.
std::string_view TakeWord(std::string_view& rest);

}  // namespace flagfall
