// Rows of tab-, comma- or semicolon-separated text, as spreadsheets save them and as people type
// them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace flagfall {

struct DelimitedRow {
  std::string_view text;            // As written, with its line end.
  bool open_quote = false;          // More text could close a quotation, and lengthen the row.
  char delimiter = '\0';            // None for a row of one field.
  std::vector<std::string> fields;  // Unquoted and trimmed.
};

// The first row of the text; false if it is empty. Without a `delimiter`, the row's first counts.
bool ReadDelimitedRow(std::string_view text, DelimitedRow& row, char delimiter = '\0');

}  // namespace flagfall
