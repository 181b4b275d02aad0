#include "adjudicator/notation/diagram.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "adjudicator/notation/names.h"

namespace flagfall {

std::string DrawBoard(const Position& pos, std::span<const DiagramMark> marks, int indent) {
  std::string text;
  for (int rank = pos.ranks - 1; rank >= 0; --rank) {
    text.append(indent, ' ');
    text += {static_cast<char>('1' + rank), ' '};
    for (int file = 0; file < pos.files; ++file) {
      const Square square = SquareAt(file, rank);
      const auto mark = std::ranges::find_if(
          marks, [&](const DiagramMark& each) { return Has(each.squares, square); });
      const bool marked = mark != marks.end();
      text += marked ? mark->left : ' ';
      text +=
          Has(pos.Occupied(), square) ? ManLetter(pos.ColorAt(square), pos.RoleAt(square)) : '.';
      text += marked ? mark->right : ' ';
    }
    absl::StripTrailingAsciiWhitespace(&text);
    text += '\n';
  }
  text.append(indent + 1, ' ');
  for (int file = 0; file < pos.files; ++file) text += {' ', ' ', static_cast<char>('a' + file)};
  return text + '\n';
}

std::string DrawBlockade(const Position& pos, Bitboard never_moves,
                         const std::array<Bitboard, 2>& king_may_reach) {
  const auto [white, black] = king_may_reach;
  const DiagramMark marks[] = {
      {never_moves, '[', ']'}, {white & black, '(', '>'}, {white, '(', ')'}, {black, '<', '>'}};
  const char* const legends[] = {"can never move or be taken", "either king may reach",
                                 "White's king may reach", "Black's king may reach"};
  std::string text = DrawBoard(pos, marks) + '\n';
  Bitboard drawn = 0;
  for (size_t index = 0; index < std::size(marks); ++index) {
    const auto [squares, left, right] = marks[index];
    if (squares & ~drawn) absl::StrAppendFormat(&text, "  %c %c %s\n", left, right, legends[index]);
    drawn |= squares;
  }
  return text;
}

}  // namespace flagfall
