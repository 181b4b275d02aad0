#include "adjudicator/formats/pgn/pgn.h"

#include <algorithm>
#include <bit>

#include "adjudicator/formats/byte_masks.h"
#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/formats/traces.h"
#include "adjudicator/notation/move_text.h"

namespace flagfall {
namespace {

constexpr size_t kMostTags = 1'000;
// How far a test may look around one place, which keeps reading linear on any input.
constexpr size_t kLongestTagName = 100;
constexpr size_t kCommentReach = 4'096;

// A web page has no-break spaces.
size_t SkipBlanks(std::string_view text, size_t at) {
  for (; at < text.size(); ++at) {
    if (text[at] == '\xC2' && text.substr(at + 1).starts_with('\xA0')) continue;
    if (text[at] != ' ' && text[at] != '\t' && text[at] != '\xA0') break;
  }
  return at;
}

size_t EndIn(std::string_view text, std::string_view part) {
  return part.data() + part.size() - text.data();
}

// The name of the tag that begins at `at`, or nothing.
std::string_view TagNameAt(std::string_view text, size_t at) {
  if (at >= text.size() || text[at] != '[') return {};
  text = text.substr(at, kLongestTagName);
  const size_t begin = SkipBlanks(text, 1);
  size_t end = begin;
  while (end < text.size() && IsWordByte(text[end])) ++end;
  if (end == text.size() || !IsLetter(text[begin]) ||
      (text[end] != ' ' && text[end] != '"' && SkipBlanks(text, end) == end)) {
    return {};
  }
  return text.substr(begin, end - begin);
}

// As TagNameAt, but sure enough to begin a game: a remark in brackets has no quotation mark.
bool IsQuotedTagAt(std::string_view text, size_t at) {
  const std::string_view name = TagNameAt(text, at);
  if (name.empty()) return false;
  const std::string_view value = text.substr(SkipBlanks(text, EndIn(text, name)));
  return value.starts_with('"') || value.starts_with("“");
}

// Whether the text begins with a move, with or without its number.
bool BeginsWithMove(std::string_view text) {
  return ReadMoveText(MainLineReader(text).Next()).has_value();
}

bool IsFirstMoveAt(std::string_view text, size_t at) {
  return text.substr(at).starts_with("1.") && BeginsWithMove(text.substr(at, 16));
}

bool IsInsideComment(std::string_view movetext, size_t at) {
  const std::string_view after = movetext.substr(at, kCommentReach);
  const size_t next = FindAnyOf<'{', '}'>(after, 0);
  if (next == after.size() || after[next] != '}') return false;
  const std::string_view before = movetext.substr(0, at).substr(at - std::min(at, kCommentReach));
  const size_t previous = before.find_last_of("{}");
  return previous != std::string_view::npos && before[previous] == '{';
}

bool FollowsResult(std::string_view text, size_t at) {
  text = text.substr(0, at);
  if (text.ends_with(kUtf8Bom)) text.remove_suffix(kUtf8Bom.size());
  return !ResultMarker(TrimEnd(text)).empty();
}

// Movetext has long lines, on which the C library's widest vectors beat ByteMasks.
size_t FindLineEndOrQuote(std::string_view text, size_t at) {
  constexpr size_t kWindow = 2048;
  for (; at < text.size(); at += kWindow) {
    std::string_view before = text.substr(at, kWindow);
    for (const char byte : {'\n', '\r', '"'}) before = before.substr(0, before.find(byte));
    if (before.size() < kWindow) return at + before.size();
  }
  return text.size();
}

// The common form, `[Name "value"]` alone on a short line. Returns the end, or 0 for other forms.
size_t ReadPlainTag(std::string_view text, size_t at, PgnTag& tag) {
  const ByteMasks bytes(text, at);
  const uint64_t quotes = bytes.AnyOf<'"'>();
  const size_t open = std::countr_zero(quotes);
  const size_t close = std::countr_zero(quotes & (quotes - 1));
  const size_t line_end = std::countr_zero(bytes.AnyOf<'\n', '\r'>());
  const char* line = text.data() + at;
  if (line_end == ByteMasks::kWidth || line_end != close + 2 || line[close + 1] != ']' ||
      open < 3 || !IsLetter(line[1]) || line[open - 1] != ' ' || line[open - 2] <= ' ' ||
      line[open - 2] == '\xA0') {
    return 0;
  }
  tag = {{line + 1, open - 2}, {line + open + 1, close - open - 1}};
  return at + line_end;
}

// Writers forget to escape quotation marks and backslashes, so only `"]` closes a value.
size_t ReadAnyTag(std::string_view text, size_t at, PgnTag& tag) {
  tag.name = TagNameAt(text, at);
  if (tag.name.empty()) return 0;
  const size_t open = SkipBlanks(text, EndIn(text, tag.name));
  const bool quoted = text.substr(open).starts_with('"');
  size_t end = open;
  while (end < text.size() && !IsLineEnd(text[end]) && (quoted || text[end] != ']')) {
    end = FindAnyOf<'"', ']', '\n', '\r'>(text, end + 1);
    if (!quoted || !text.substr(end).starts_with('"')) continue;
    const size_t bracket = SkipBlanks(text, end + 1);
    if (!text.substr(bracket).starts_with(']')) continue;
    const size_t after = SkipBlanks(text, bracket + 1);
    if (after == text.size() || IsLineEnd(text[after]) ||
        (text[end - 1] != '\\' && (after > bracket + 1 || !IsLetter(text[after])))) {
      tag.value = text.substr(open + 1, end - open - 1);
      return bracket + 1;
    }
  }
  tag.value = TrimEnd(text.substr(open, end - open));
  if (const size_t close = tag.value.rfind("\"]"); quoted && close + 1 > 1) {
    tag.value = tag.value.substr(1, close - 1);  // What follows is stray text.
    return end;
  }
  for (std::string_view mark : {"]", "\"", "'", "“", "”"}) {
    if (tag.value.starts_with(mark)) tag.value.remove_prefix(mark.size());
    if (tag.value.ends_with(mark)) tag.value.remove_suffix(mark.size());
  }
  return text.substr(end).starts_with(']') ? end + 1 : end;
}

const PgnTag* FindTag(const PgnGame& game, std::string_view name) {
  for (const PgnTag& tag : game.tags) {
    if (tag.name.size() == name.size() && Lower(tag.name[0]) == Lower(name[0]) &&
        SameLetters(tag.name, name)) {
      return &tag;
    }
  }
  return nullptr;
}

// Where the game goes on if stray text begins at `at`, among its tags: at a tag that it lacks, or
// at its first move. 0 if the text is its movetext. On a tag's own line anything may be stray.
size_t EndOfStrayText(std::string_view text, size_t at, bool on_tag_line, const PgnGame& game) {
  constexpr int kMostLines = 8;
  if (game.tags.size() == kMostTags || IsFirstMoveAt(text, at)) return 0;
  const size_t begin = at;
  for (int line = 0; line < kMostLines && at < text.size(); ++line, on_tag_line = false) {
    const std::string_view near = text.substr(0, std::min(text.size(), at + kCommentReach));
    size_t end = FindAnyOf<'\n', '\r', '['>(near, at + 1);
    while (end < near.size() && near[end] == '[' && !IsQuotedTagAt(text, end)) {
      end = FindAnyOf<'\n', '\r', '['>(near, end + 1);
    }
    const std::string_view stray = text.substr(at, end - at);
    const bool has_move = BeginsWithMove(stray);
    at = SkipSpace(text, end);
    if ((has_move || !on_tag_line) && FollowsResult(text, at)) return 0;
    if (has_move && !on_tag_line) return 0;
    if (IsInsideComment(text.substr(begin), at - begin)) return 0;
    if (IsQuotedTagAt(text, at)) return FindTag(game, TagNameAt(text, at)) ? 0 : at;
    const bool answers_move = has_move && text.substr(at).starts_with("1..");
    if (on_tag_line && !answers_move && IsFirstMoveAt(text, at)) return at;
  }
  return 0;
}

// Whether a tag at `at` begins a game, whatever came before. A result that is alone after a tag is
// stray text.
bool SurelyBeginsGame(std::string_view text, size_t at) {
  if (!IsQuotedTagAt(text, at) || !FollowsResult(text, at)) return false;
  std::string_view before = TrimEnd(text.substr(0, at));
  before.remove_suffix(ResultMarker(before).size());
  const std::string_view line = before.substr(before.size() - std::min<size_t>(before.size(), 80));
  const size_t tag_end = line.rfind("\"]");
  return tag_end == line.npos || FindLineEnd(line, tag_end) < line.size();
}

bool HasBlankLine(std::string_view space) {
  return std::ranges::count(space, '\n') > 1 ||
         (space.find('\n') == std::string_view::npos && std::ranges::count(space, '\r') > 1);
}

}  // namespace

std::string_view PgnGame::Tag(std::string_view name) const {
  const PgnTag* tag = FindTag(*this, name);
  return tag ? Trim(tag->value) : std::string_view();
}

std::string PgnReader::Unread::Message() const {
  return std::string("the file has ")
      .append(what)
      .append(" among its PGN, which was not read; give that as a file of its own");
}

void PgnReader::NotePassed(std::string_view text, std::string_view (*trace_in)(std::string_view)) {
  if (unread_.what.empty()) unread_ = {Trim(text), trace_in(text)};
}

bool PgnReader::Next(PgnGame& game) {
  at_ = SkipSpace(text_, at_);
  while (at_ < text_.size() && !IsQuotedTagAt(text_, at_) && !IsFirstMoveAt(text_, at_)) {
    at_ = SkipSpace(text_, FindLineEnd(text_, at_));
  }
  if (at_ - game_end_ > 4) NotePassed(text_.substr(game_end_, at_ - game_end_), TraceOfGames);
  game_end_ = at_;
  if (at_ == text_.size()) return false;
  const size_t begin = at_;
  ReadTags(game);
  const size_t moves = at_;
  const size_t end = IsQuotedTagAt(text_, at_) ? at_ : PassMovetext();
  game.movetext = text_.substr(moves, end - moves);
  game.text = text_.substr(begin, end - begin);
  game_end_ = end;
  return true;
}

void PgnReader::ReadTags(PgnGame& game) {
  game.tags.clear();
  size_t previous_end = at_;
  while (at_ < text_.size()) {
    if (text_[at_] == '%' || text_[at_] == ';') {
      at_ = SkipSpace(text_, FindLineEnd(text_, at_));
      continue;
    }
    PgnTag tag;
    size_t end = text_[at_] == '[' ? ReadPlainTag(text_, at_, tag) : 0;
    if (end == 0) end = ReadAnyTag(text_, at_, tag);
    const std::string_view space = text_.substr(previous_end, at_ - previous_end);
    if (end == 0) {
      if (space.starts_with("\n\n") && text_.substr(at_).starts_with("1. ")) return;
      const bool on_tag_line = FindLineEnd(space, 0) == space.size();
      end = EndOfStrayText(text_, at_, on_tag_line, game);
      if (end == 0) return;
      NotePassed(text_.substr(at_, end - at_), TraceOfOtherGames);
      at_ = end;
      continue;
    }
    const bool may_begin_game = (space.size() > 1 && HasBlankLine(space)) ||
                                (Lower(tag.name[0]) == 'e' && SameLetters(tag.name, "Event"));
    if (game.tags.size() < kMostTags) {
      if (may_begin_game && FindTag(game, tag.name)) return;
      game.tags.push_back(tag);
    }
    previous_end = end;
    at_ = SkipSpace(text_, end);
  }
}

size_t PgnReader::PassMovetext() {
  const size_t begin = at_;
  const std::string_view text = text_.substr(begin);
  size_t result_end = 0;  // Of the last line that ended in a result.
  size_t first_result_end = 0;
  size_t at = 0;
  for (size_t from = 0; (at = FindLineEndOrQuote(text, from)) < text.size(); from = at) {
    if (text[at] == '"') {
      // Files joined without a line break: `1-0[Event "`.
      const size_t reach = std::min(at - from, kLongestTagName);
      const size_t found = text.substr(at - reach, reach).rfind('[');
      const size_t bracket = at++ - reach + found;
      if (found == std::string_view::npos || !IsQuotedTagAt(text, bracket) ||
          !FollowsResult(text, bracket)) {
        continue;
      }
      at = bracket;
      result_end = text.substr(0, at).ends_with(kUtf8Bom) ? at - kUtf8Bom.size() : at;
      break;
    }
    const size_t line_end = at;
    const bool after_result = FollowsResult(text, line_end);
    at = SkipSpace(text, line_end);
    const bool tag = IsQuotedTagAt(text, at);
    if (after_result && (tag || !IsInsideComment(text, at))) {
      // A result that is only a comment's neighbour leaves that comment to the game.
      result_end = text.substr(at).starts_with('{') && !IsJsonAt(text, at) ? 0 : line_end;
      if (first_result_end == 0) first_result_end = line_end;
    }
    if (tag ? after_result || !IsInsideComment(text, at)
            : result_end > 0 && IsFirstMoveAt(text, at)) {
      break;
    }
  }
  at_ = begin + at;
  const bool ends_in_result = at == text.size() && FollowsResult(text, at);
  const size_t end =
      TrimEnd(text.substr(0, result_end > 0 && !ends_in_result ? result_end : at)).size();
  if (first_result_end > 0 && first_result_end < end) {
    NotePassed(text.substr(first_result_end, end - first_result_end), TraceOfGames);
  } else if (result_end == 0) {
    NotePassed(text.substr(0, end), TraceOfOtherGames);
  }
  return begin + end;
}

size_t LastPgnGameStart(std::string_view text) {
  // A tag after a result begins a game whatever came before, so only the end need be read.
  size_t known = text.size();
  while (known > 0) {
    known = text.rfind('[', known - 1);
    if (known == std::string_view::npos) known = 0;
    if (SurelyBeginsGame(text, known)) break;
  }
  PgnReader reader(text.substr(known));
  PgnGame game;
  while (reader.Next(game)) {
    const size_t start = game.text.data() - text.data();
    // Near the end, what looks like a game may yet prove to be part of a comment.
    const std::string_view before = text.substr(known, start - known);
    if (text.size() - start < kCommentReach && EndsInsideComment(before)) break;
    known = start;
  }
  return known;
}

}  // namespace flagfall
