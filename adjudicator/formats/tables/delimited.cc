#include "adjudicator/formats/tables/delimited.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "adjudicator/formats/byte_masks.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/formats/traces.h"

namespace flagfall {
namespace {

constexpr size_t kMostFields = 20'000;

// Without spaces at either end, no-break spaces included.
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

// A quote that is not closed properly is ordinary text, and so is one that would swallow a later
// row's position, unless that is in the tags of a PGN.
bool TakeQuoted(std::string_view& rest, std::string_view stops, std::string& field,
                bool& open_quote) {
  constexpr size_t kLongestQuotation = 1 << 20;
  const size_t open = rest.find_first_not_of(' ');
  if (open == rest.npos || rest[open] != '"') return false;
  const std::string_view near = rest.substr(0, kLongestQuotation);
  size_t close = near.find('"', open + 1);
  while (close != near.npos && rest.substr(close).starts_with("\"\"")) {
    close = near.find('"', close + 2);
  }
  open_quote |= close == near.npos && near.size() < kLongestQuotation;
  if (close == near.npos) return false;
  const size_t end = std::min(rest.find_first_not_of(' ', close + 1), rest.size());
  if (end < rest.size() && stops.find(rest[end]) == stops.npos) return false;
  const std::string_view inside = rest.substr(open + 1, close - open - 1);
  if (!inside.starts_with('[') && LooksLikeFen(inside.substr(FindLineEnd(inside, 0)))) return false;
  field = absl::StrReplaceAll(std::string(TrimCell(inside)),
                              {{"\"\"", "\""}, {"\n", " "}, {"\r", " "}});
  rest.remove_prefix(end);
  return true;
}

}  // namespace

bool ReadDelimitedRow(std::string_view text, DelimitedRow& row, char delimiter) {
  if (text.empty()) return false;
  row.open_quote = false;
  row.delimiter = delimiter;
  std::string_view rest = text.substr(text.starts_with(kUtf8Bom) ? kUtf8Bom.size() : 0);
  size_t count = 0;
  for (char stop = '\0'; !IsLineEnd(stop);) {
    const char known[] = {'\n', '\r', row.delimiter};
    const std::string_view stops = row.delimiter ? std::string_view(known, 3) : "\n\r\t,;|";
    // The strings of earlier rows are reused, and the last takes all that has no room.
    if (count == row.fields.size() && count < kMostFields) row.fields.emplace_back();
    count = std::min(count + 1, kMostFields);
    std::string& field = row.fields[count - 1];
    if (!TakeQuoted(rest, stops, field, row.open_quote)) {
      const size_t end = std::ranges::find_first_of(rest, stops) - rest.begin();
      field = TrimCell(rest.substr(0, end));
      rest.remove_prefix(end);
    }
    stop = rest.empty() ? '\n' : rest.front();
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : rest.empty() ? 0 : 1);
    if (!IsLineEnd(stop)) row.delimiter = stop;
  }
  row.fields.resize(count);
  row.text = text.substr(0, text.size() - rest.size());
  return true;
}

}  // namespace flagfall
