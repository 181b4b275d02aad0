#include "adjudicator/formats/traces.h"

#include <algorithm>

#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

constexpr std::string_view kCellStarts = "\n\r\t,;|\"";

bool MightBeMove(std::string_view word) {
  constexpr size_t kLongest = 14;
  if (IsNullMove(word) || word.starts_with("O-O") || word.starts_with("0-0")) return true;
  const auto is_square = [](char file, char rank) {
    return file >= 'a' && file <= 'h' && rank >= '1' && rank <= '8';
  };
  return word.size() <= kLongest && std::ranges::adjacent_find(word, is_square) != word.end();
}

// Bytes that were decoded as UTF-16 give a run of characters whose two halves are both ASCII.
bool HasBytesReadAsUtf16(std::string_view text) {
  constexpr int kLeastRun = 16;
  const auto is_ascii = [](int byte) { return byte >= '\t' && byte <= '~'; };
  int run = 0;
  for (size_t at = 0; at + 2 < text.size() && run<kLeastRun; at += run> 0 ? 3 : 1) {
    const int code = (text[at] & 0x0F) << 12 | (text[at + 1] & 0x3F) << 6 | (text[at + 2] & 0x3F);
    run = (text[at] & 0xF0) == 0xE0 && is_ascii(code >> 8) && is_ascii(code & 0xFF) ? run + 1 : 0;
    // The lines of a drawing are alike.
    if (run > 2 && text.substr(at, 3) == text.substr(at - 3, 3) &&
        text.substr(at, 3) == text.substr(at - 6, 3))
      run = 1;
  }
  return run == kLeastRun;
}

// Calls `test` with the rest of the text from the start of each line or cell outside comments.
template <typename Test>
bool AnyCell(std::string_view text, Test test) {
  for (size_t at = 0; (at = SkipSpace(text, at)) < text.size();) {
    const bool starts_line = at == 0 || IsLineEnd(text[at - 1]);
    if (starts_line && (text[at] == ';' || text[at] == '%')) {
      at = text.find('\n', at);
    } else if (text[at] == '{' && !IsJsonAt(text, at)) {
      at = text.find('}', at);
    } else if (kCellStarts.find(text[at]) != kCellStarts.npos) {
      ++at;
    } else if (test(text.substr(at, 120))) {
      return true;
    } else {
      at = text.find_first_of("\n\r\t,;|\"{", at + 1);
    }
  }
  return false;
}

bool BeginsWithFen(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(" _\n\r\t,;|\""));
  return LooksLikeFen(word) && std::ranges::count(word, '/') >= 7 && !word.starts_with("http");
}

}  // namespace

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

bool LooksLikeMoves(std::string_view text, int least) {
  MainLineReader reader(text);
  while (least > 0 && MightBeMove(reader.Next())) --least;
  return least == 0;
}

bool HasBoardInACell(std::string_view text) {
  return AnyCell(
      text, [](std::string_view cell) { return BeginsWithFen(cell) || LooksLikeMoves(cell, 3); });
}

std::string_view TraceOfOtherGames(std::string_view movetext) {
  if (FindJson(movetext) < movetext.size()) return "JSON";
  if (Trim(movetext).find('\0') != movetext.npos || HasBytesReadAsUtf16(movetext)) {
    return "bytes in another encoding or format";
  }
  const bool has_table =
      movetext.find("\"\"]") != movetext.npos || AnyCell(movetext, BeginsWithFen);
  return has_table ? "a table or a list of FENs" : "";
}

std::string_view TraceOfGames(std::string_view text) {
  const std::string_view trace = TraceOfOtherGames(text);
  return trace.empty() && HasBoardInACell(text) ? "a table or a list of moves" : trace;
}

}  // namespace flagfall
