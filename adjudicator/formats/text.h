// Text as people save it: encodings, and small helpers that the readers share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "adjudicator/base/converter.h"
#include "adjudicator/board/types.h"

namespace flagfall {

inline constexpr std::string_view kUtf8Bom = "\xEF\xBB\xBF";

// What a file that begins with `head` must be converted from: UTF-16 or UTF-32 if it shows that,
// and else `chosen`. Empty if the readers can take it as it is.
std::string EncodingOf(std::string_view head, const std::string& chosen = "");

// From that encoding to UTF-8; empty likewise.
Converter DecoderOf(std::string_view head, const std::string& chosen = "");

bool IsUtf8(std::string_view text);
// What is not UTF-8 is in the PGN standard's Latin-1, with the letters that Windows adds.
std::string ToUtf8(std::string_view text);

// The same, cut off where it is too long for a report.
std::string ShortUtf8(std::string_view text);

// The line, from 1, on which `part` begins. `part` is a view into `text`.
int LineOf(std::string_view text, std::string_view part);

// Control characters count as space.
constexpr bool IsSpace(char byte) { return static_cast<uint8_t>(byte) <= ' '; }
constexpr bool IsDigit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool IsLetter(char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }
// Digits and underscores bind, so that the name of a tag or a player is one word.
constexpr bool IsWordByte(char byte) { return IsLetter(byte) || IsDigit(byte) || byte == '_'; }
constexpr bool IsLineEnd(char byte) { return byte == '\n' || byte == '\r'; }
constexpr char Lower(char byte) { return byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte; }

constexpr bool SameLetters(std::string_view a, std::string_view b) {
  return a.size() == b.size() && (a == b || std::ranges::equal(a, b, {}, Lower, Lower));
}
// `lower_case` is found whatever the case of `text`.
inline bool Mentions(std::string_view text, std::string_view lower_case) {
  return std::search(text.begin(), text.end(), lower_case.begin(), lower_case.end(),
                     [](char byte, char wanted) { return Lower(byte) == wanted; }) != text.end();
}

// Removes `prefix`, whatever its case, if the text begins with it.
constexpr bool TakePrefix(std::string_view& text, std::string_view prefix) {
  if (!SameLetters(text.substr(0, prefix.size()), prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}
// A comment, or the fence of text that was pasted from Markdown.
constexpr bool BeginsAsRemark(std::string_view text) {
  return text.starts_with('#') || text.starts_with("//") || text.starts_with("```");
}

// Only the letters and digits, in lower case: "Final_FEN" becomes "finalfen".
std::string PlainName(std::string_view text);
// Whether the PlainName() of `text` is one of `words`.
bool IsWord(std::string_view text, std::initializer_list<std::string_view> words);
// "true", "yes" and "1", or their opposites.
std::optional<bool> TruthNamed(std::string_view text);
// "white" or "w", and "black" or "b".
std::optional<Color> ColorNamed(std::string_view text);

// Past spaces, and the byte order marks that joining files leaves between them.
constexpr size_t SkipSpace(std::string_view text, size_t at) {
  while (at < text.size()) {
    if (IsSpace(text[at])) {
      ++at;
    } else if (text[at] == kUtf8Bom[0] && text.substr(at).starts_with(kUtf8Bom)) {
      at += kUtf8Bom.size();
    } else {
      break;
    }
  }
  return at;
}
constexpr std::string_view TrimEnd(std::string_view text) {
  while (!text.empty() && IsSpace(text.back())) text.remove_suffix(1);
  return text;
}
constexpr std::string_view Trim(std::string_view text) {
  return TrimEnd(text.substr(SkipSpace(text, 0)));
}

}  // namespace flagfall
