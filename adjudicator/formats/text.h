// Text as people save it: encodings, and small helpers that the readers share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "adjudicator/board/types.h"

namespace flagfall {

inline constexpr std::string_view kUtf8Bom = "\xEF\xBB\xBF";

// Turns UTF-16 or UTF-32, which may arrive in pieces of any length, into UTF-8.
class WideDecoder {
 public:
  // For a file that begins with `head`, with or without a byte order mark. Nothing if it is in a
  // byte encoding: the readers take those as they are, and ToUtf8() mends what is shown.
  static std::optional<WideDecoder> For(std::string_view head);

  void Append(std::string_view piece, std::string& utf8);

 private:
  // Returns how many of the bytes it used.
  using Transcode = size_t (*)(std::string_view bytes, std::string& utf8);

  explicit WideDecoder(Transcode transcode) : transcode_(transcode) {}

  Transcode transcode_;
  std::string pending_;  // The start of a character.
};

// Keeps what is valid UTF-8, and reads any other byte as Windows-1252, the superset of Latin-1.
std::string ToUtf8(std::string_view text);

// The line, from 1, on which `part` begins. `part` is a view into `text`.
int LineOf(std::string_view text, std::string_view part);

// Control characters count as space.
constexpr bool IsSpace(char byte) { return static_cast<uint8_t>(byte) <= ' '; }
constexpr bool IsDigit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool IsLetter(char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }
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
