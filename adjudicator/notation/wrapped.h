// Long lines of text, broken to fit a terminal.
#pragma once

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace flagfall {

// Lines of at most 100 columns, each with its end. All but the first are indented.
inline std::string Wrapped(const std::string& text, size_t indent) {
  constexpr size_t kColumns = 100;
  std::string lines;
  size_t column = 0;
  for (absl::string_view word : absl::StrSplit(text, ' ')) {
    if (column > indent && column + word.size() > kColumns) {
      lines.back() = '\n';
      lines.append(column = indent, ' ');
    }
    absl::StrAppend(&lines, word, " ");
    column += word.size() + 1;
  }
  lines.back() = '\n';
  return lines;
}

}  // namespace flagfall
