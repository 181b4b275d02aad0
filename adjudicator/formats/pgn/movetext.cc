#include "adjudicator/formats/pgn/movetext.h"

#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/formats/byte_masks.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

// The length of the space, no-break space or ellipsis that begins `text`, or 0.
size_t GapLength(std::string_view text) {
  if (IsSpace(text[0])) return 1;
  if (static_cast<uint8_t>(text[0]) < 0x80) return 0;
  for (std::string_view gap : {"\xC2\xA0", "…", "\xA0", "\x85"}) {
    if (text.starts_with(gap)) return gap.size();
  }
  return 0;
}

bool EndsWord(std::string_view text) {
  const char next = text[0];
  return next == '{' || next == '(' || next == ')' || next == ';' || next == '$' || next == ',' ||
         GapLength(text) > 0;
}

std::string_view WithoutMoveNumber(std::string_view word) {
  // Castling may be written with zeros, but no move number begins with one.
  while (!word.empty() && word[0] != '0' && (IsDigit(word[0]) || word[0] == '.')) {
    const size_t run = word.find_first_not_of(word[0] == '.' ? "." : "0123456789");
    word.remove_prefix(std::min(run, word.size()));
  }
  return word;
}

// Such as "!?", "+-", "=", "N" for a novelty, and a detached "e.p.".
bool IsAnnotation(std::string_view word) {
  if (word == "N" || word == "D" || word == "ep" || word.starts_with("e.p")) return true;
  return std::ranges::none_of(word, [](char byte) { return IsLetter(byte) || IsDigit(byte); });
}

// The result that follows a move without a space, as in "Kd60-1".
std::string_view JoinedResult(std::string_view text) {
  if (text.size() < 5 || (text[text.size() - 2] != '-' && text[text.size() - 2] != '/')) return {};
  for (const std::string_view result : {"1-0", "0-1", "1/2-1/2"}) {
    if (!text.ends_with(result) || text.size() < result.size() + 2) continue;
    const size_t at = text.size() - result.size();
    const bool after_square = text[at - 2] >= 'a' && text[at - 2] <= 'h' && IsDigit(text[at - 1]);
    if (after_square || std::string_view("+#!?OQRBN").find(text[at - 1]) != text.npos)
      return text.substr(at);
  }
  return {};
}

}  // namespace

std::string_view MainLineReader::Refuse(const std::string& message) {
  status_ = absl::InvalidArgumentError(message);
  at_ = text_.size();
  depth_ = 0;
  return {};
}

std::string_view MainLineReader::Next() {
  while (at_ < text_.size()) {
    const char next = text_[at_];
    if (next == '{') {
      at_ = FindAnyOf<'}'>(text_, at_) + 1;
      if (at_ > text_.size()) return Refuse("a comment is never closed with }");
    } else if (next == ';' || (next == '%' && (at_ == 0 || IsLineEnd(text_[at_ - 1])))) {
      at_ = FindLineEnd(text_, at_);
    } else if (next == '(') {
      if (++depth_ > kMostNesting) {
        return Refuse(absl::StrCat("variations are nested more than ", kMostNesting, " deep"));
      }
      ++at_;
    } else if (next == ')') {
      if (depth_-- == 0) return Refuse("a ) closes no variation");
      ++at_;
    } else if (const size_t gap = GapLength(text_.substr(at_))) {
      at_ += gap;
    } else {
      const size_t begin = at_++;
      while (at_ < text_.size() && !EndsWord(text_.substr(at_))) ++at_;
      if (depth_ > 0 || next == '$') continue;
      const std::string_view word = text_.substr(begin, at_ - begin);
      if (!IsLetter(next) && (word == "*" || ParseGameResult(word) != GameResult::kUnknown)) break;
      std::string_view move = WithoutMoveNumber(word);
      if (const size_t joined = JoinedResult(move).size()) {
        move.remove_suffix(joined);
        at_ -= joined;
      }
      if (IsNullMove(move) || !IsAnnotation(move)) return move;
    }
  }
  if (depth_ > 0) return Refuse("a variation is never closed with )");
  at_ = text_.size();
  return {};
}

bool HasMoves(std::string_view movetext) {
  if (movetext.size() > 8 && movetext.starts_with("1. ") && IsLetter(movetext[3])) return true;
  MainLineReader reader(movetext);
  return !reader.Next().empty() || !reader.status().ok();
}

bool IsNullMove(std::string_view move) {
  return move == "--" || move == "Z0" || move == "0000" || move == "@@@@" || move == "null";
}

std::string PlainMoveText(std::string_view move) {
  static constexpr std::pair<absl::string_view, absl::string_view> kPlainSigns[] = {
      {"♔", "K"}, {"♕", "Q"}, {"♖", "R"}, {"♗", "B"}, {"♘", "N"},   {"♙", ""},
      {"♚", "K"}, {"♛", "Q"}, {"♜", "R"}, {"♝", "B"}, {"♞", "N"},   {"♟", ""},
      {"–", "-"}, {"—", "-"}, {"‑", "-"}, {"×", "x"}, {"\x96", "-"}};
  return absl::StrReplaceAll(absl::string_view(move.data(), move.size()), std::span(kPlainSigns));
}

std::string_view ResultMarker(std::string_view text) {
  constexpr size_t kLongest = 12;
  if (text.ends_with('*')) return text.substr(text.size() - 1);
  size_t begin = text.size();
  while (begin > 0 && text.size() - begin < kLongest && !IsSpace(text[begin - 1]) &&
         text[begin - 1] != '}' && text[begin - 1] != ')') {
    --begin;
  }
  const std::string_view word = text.substr(begin);
  return ParseGameResult(word) == GameResult::kUnknown ? JoinedResult(word) : word;
}

std::string_view ClosingComment(std::string_view movetext) {
  constexpr int kMostComments = 3;
  std::string_view rest = TrimEnd(movetext);
  size_t begin = 0;
  size_t end = 0;
  for (int comments = 0; comments < kMostComments; ++comments) {
    rest = TrimEnd(rest.substr(0, rest.size() - ResultMarker(rest).size()));
    const size_t open = rest.ends_with('}') ? rest.rfind('{') : std::string_view::npos;
    if (open == std::string_view::npos) break;
    end = std::max(end, rest.size() - 1);
    begin = open + 1;
    rest = TrimEnd(rest.substr(0, open));
  }
  return Trim(movetext.substr(begin, end - begin));
}

}  // namespace flagfall
