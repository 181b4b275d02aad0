#include "adjudicator/wording/text.h"

#include <bit>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

bool SteersDisplay(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string Printable(std::string_view text) {
  const std::string utf8 = ToUtf8(text);
  std::string printable;
  for (size_t at = 0; at < utf8.size();) {
    const size_t begin = at;
    const auto lead = static_cast<uint8_t>(utf8[at++]);
    char32_t code = lead & (0xFF >> std::countl_one(lead));
    while (at < utf8.size() && (utf8[at] & 0xC0) == 0x80) code = code << 6 | (utf8[at++] & 0x3F);
    if (SteersDisplay(code)) {
      absl::StrAppendFormat(&printable, "\\u%04x", static_cast<uint32_t>(code));
    } else {
      printable.append(utf8, begin, at - begin);
    }
  }
  return printable;
}

std::string Digits(double count) { return absl::StrFormat("%.0f", count); }

std::string WithCommas(double count) {
  std::string digits = Digits(count);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string Counted(double count, const std::string& noun) {
  return absl::StrCat(WithCommas(count), " ", noun, count == 1 ? "" : "s");
}

std::string CommaList(std::vector<std::string> parts) {
  std::erase(parts, "");
  return absl::StrJoin(parts, ", ");
}

std::string EnumWords(const std::string& name, std::string_view prefix) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(name.substr(prefix.size())), {{"_", " "}});
}

std::string Wrapped(const std::string& text, size_t indent) {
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
