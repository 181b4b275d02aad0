#include "adjudicator/notation/move_text.h"

#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

bool IsFileLetter(char letter) { return letter >= 'a' && letter <= 'h'; }
bool IsRankDigit(char digit) { return digit >= '1' && digit <= '8'; }
bool IsMark(char mark) { return mark == '+' || mark == '#' || mark == '!' || mark == '?'; }

std::optional<MoveText> ReadCastlingText(std::string_view text) {
  int circles = 0;
  for (char letter : text) {
    if (letter == 'O' || letter == 'o' || letter == '0') {
      ++circles;
    } else if (letter != '-') {
      return std::nullopt;
    }
  }
  if (circles != 2 && circles != 3) return std::nullopt;
  return MoveText{circles == 2 ? MoveText::kShortCastling : MoveText::kLongCastling, kKing};
}

}  // namespace

// Reads from the end, where the target square is.
std::optional<MoveText> ReadMoveText(std::string_view text) {
  while (!text.empty() && IsMark(text.back())) text.remove_suffix(1);
  if (text.size() < 2) return std::nullopt;
  MoveText move;
  if (!IsRankDigit(text.back())) {
    if (text.ends_with("e.p.") || text.ends_with("ep")) {
      text = text.substr(0, text.find(text.back() == '.' ? "e.p." : "ep"));
      return ReadMoveText(text.substr(0, text.size() - text.ends_with(' ')));
    }
    move.promotion = RoleOfLetter(text.back());
    if (move.promotion == kNoRole) return ReadCastlingText(text);
    text.remove_suffix(text[text.size() - 2] == '=' ? 2 : 1);
    if (text.size() < 2 || !IsRankDigit(text.back())) return std::nullopt;
  }
  if (!IsFileLetter(text[text.size() - 2])) return std::nullopt;
  move.to = SquareAt(text[text.size() - 2] - 'a', text.back() - '1');
  text.remove_suffix(2);

  if (text.ends_with('@')) {
    move.form = MoveText::kDrop;
    move.role = text.size() == 1 ? kPawn : RoleOfLetter(text.front());
    if (text.size() > 2 || move.role == kNoRole || move.promotion != kNoRole) return std::nullopt;
    return move;
  }
  if (text.ends_with('x') || text.ends_with('-') || text.ends_with(':')) text.remove_suffix(1);
  if (!text.empty() && IsRankDigit(text.back())) {
    move.from &= RankMask(text.back() - '1');
    text.remove_suffix(1);
  }
  const bool has_file = !text.empty() && IsFileLetter(text.back());
  if (has_file) {
    move.from &= FileMask(text.back() - 'a');
    text.remove_suffix(1);
  }
  if (!text.empty()) {
    move.role = RoleOfLetter(text.front());
    if (text.size() > 1 || move.role == kNoRole) return std::nullopt;
  } else if (Several(move.from)) {
    move.role = kPawn;
  }
  // A pawn that changes file always names its own.
  if (move.role == kPawn && !has_file) move.from &= FileMask(FileOf(move.to));
  return move;
}

}  // namespace flagfall
