// Rows of tab-, comma- or semicolon-separated text, as spreadsheets save them and as people type
// them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace flagfall {

struct DelimitedRow {
  std::string_view text;            // As written, with its line end.
  int64_t line = 0;                 // Where the row begins.
  bool open_quote = false;          // More text could close a quotation, and lengthen the row.
  char delimiter = '\0';            // None for a row of one field.
  std::vector<std::string> fields;  // Unquoted and trimmed.
};

class DelimitedReader {
 public:
  explicit DelimitedReader(std::string_view text, int64_t first_line = 1)
      : rest_(text), line_(first_line) {}

  // False at the end. Unless UseDelimiter() was called, each row's first delimiter is its own.
  bool Next(DelimitedRow& row);
  void UseDelimiter(char delimiter) { delimiter_ = delimiter; }

 private:
  bool TakeQuoted(std::string_view stops, std::string& field, bool& open_quote);

  std::string_view rest_;
  int64_t line_;
  char delimiter_ = '\0';
};

// Without spaces at either end, no-break spaces included.
std::string_view TrimCell(std::string_view text);

}  // namespace flagfall
