#include "adjudicator/formats/tables/delimited.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "adjudicator/notation/names.h"

namespace flagfall {

std::string_view TrimCell(std::string_view text) {
  constexpr std::string_view kPadding[] = {" ",        "\t",           "\r",
                                           "\xC2\xA0", "\xE2\x80\x8B", "\xEF\xBB\xBF"};
  const auto plain = [](char byte) { return byte > ' ' && byte < '\x7f'; };
  for (size_t before = 0; text.size() != before && !text.empty();) {
    if (plain(text.front()) && plain(text.back())) break;
    before = text.size();
    for (std::string_view padding : kPadding) {
      if (text.starts_with(padding)) text.remove_prefix(padding.size());
      if (text.ends_with(padding)) text.remove_suffix(padding.size());
    }
  }
  return text;
}

// Paths and addresses have slashes too, but other characters between them.
bool LooksLikeFen(std::string_view text) {
  int slashes = 0;
  for (char byte : text) {
    if (byte == '/') {
      if (++slashes == 3) return true;
    } else if (!(byte >= '1' && byte <= '8') && byte != '~' && RoleOfLetter(byte) == kNoRole) {
      slashes = 0;
    }
  }
  return false;
}

// A quote that is not closed properly is ordinary text, and so is one that would swallow a later
// row's position.
bool DelimitedReader::TakeQuoted(std::string_view stops, std::string& field) {
  const size_t open = rest_.find_first_not_of(' ');
  if (open == rest_.npos || rest_[open] != '"') return false;
  size_t close = rest_.find('"', open + 1);
  while (close != rest_.npos && rest_.substr(close).starts_with("\"\"")) {
    close = rest_.find('"', close + 2);
  }
  if (close == rest_.npos) return false;
  const size_t end = std::min(rest_.find_first_not_of(' ', close + 1), rest_.size());
  if (end < rest_.size() && stops.find(rest_[end]) == stops.npos) return false;
  const std::string_view inside = rest_.substr(open + 1, close - open - 1);
  if (LooksLikeFen(inside.substr(std::min(inside.find('\n'), inside.size())))) return false;
  line_ += std::ranges::count(inside, '\n');
  field = absl::StrReplaceAll(std::string(TrimCell(inside)), {{"\"\"", "\""}, {"\n", " "}});
  rest_.remove_prefix(end);
  return true;
}

bool DelimitedReader::Next(DelimitedRow& row) {
  if (rest_.empty()) return false;
  row.line = line_;
  row.delimiter = delimiter_;
  size_t count = 0;
  for (char stop = '\0'; stop != '\n';) {
    const char known[] = {'\n', row.delimiter};
    const std::string_view stops = row.delimiter ? std::string_view(known, 2) : "\n\t,;|";
    // The strings of earlier rows are reused.
    if (count == row.fields.size()) row.fields.emplace_back();
    std::string& field = row.fields[count++];
    if (!TakeQuoted(stops, field)) {
      const size_t end = std::ranges::find_first_of(rest_, stops) - rest_.begin();
      field = TrimCell(rest_.substr(0, end));
      rest_.remove_prefix(end);
    }
    stop = rest_.empty() ? '\n' : rest_.front();
    rest_.remove_prefix(rest_.empty() ? 0 : 1);
    if (stop != '\n') row.delimiter = stop;
  }
  ++line_;
  row.fields.resize(count);
  return true;
}

}  // namespace flagfall
