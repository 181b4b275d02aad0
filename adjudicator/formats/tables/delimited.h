// Rows of tab-, comma- or semicolon-separated text, as spreadsheets save them and as people type
// them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace flagfall {

struct DelimitedRow {
  int line = 0;                     // Where the row begins, from 1.
  char delimiter = '\0';            // None for a row of one field.
  std::vector<std::string> fields;  // Unquoted and trimmed.
};

class DelimitedReader {
 public:
  // Lines end in "\n".
  explicit DelimitedReader(std::string_view text) : rest_(text) {}

  // False at the end. Unless UseDelimiter() was called, each row's first delimiter is its own.
  bool Next(DelimitedRow& row);
  void UseDelimiter(char delimiter) { delimiter_ = delimiter; }

 private:
  bool TakeQuoted(std::string_view stops, std::string& field);

  std::string_view rest_;
  int line_ = 1;
  char delimiter_ = '\0';
};

// Without spaces at either end, no-break spaces included.
std::string_view TrimCell(std::string_view text);

// Has the slashes of a FEN's board, even of a faulty one.
bool LooksLikeFen(std::string_view text);

}  // namespace flagfall
