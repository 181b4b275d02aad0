#include "adjudicator/notation/diagram.h"

#include <algorithm>

#include "absl/strings/ascii.h"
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

}  // namespace flagfall
