#include "adjudicator/cli/control_map_text.h"

#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "adjudicator/forced/control_map.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/analysis_message.h"

namespace flagfall {
namespace {

// "Nc3 (pinned), Qd1 (behind)", cheapest first.
std::string ControllingPieces(const Position& pos, const Control& control) {
  std::vector<std::string> pieces;
  for (Bitboard rank : {control.direct, control.behind}) {
    for (Role role : kRoles) {
      for (Square square : Squares(rank & pos.Men(role))) {
        pieces.push_back(ManLetter(pos.ColorAt(square), role) + SquareName(square));
        if (Has(control.behind, square)) pieces.back() += " (behind)";
        if (Has(control.pinned, square)) pieces.back() += " (pinned)";
      }
    }
  }
  return pieces.empty() ? "-" : absl::StrJoin(pieces, ", ");
}

std::string DrawControlGrid(const Position& pos) {
  const Bitboard pinned = PinnedMen(pos, kWhite) | PinnedMen(pos, kBlack);
  std::string text;
  for (int rank = 7; rank >= 0; --rank) {
    absl::StrAppend(&text, "  ", rank + 1, " ");
    for (Square square : Squares(RankMask(rank))) {
      const int white = Count(ControlOf(pos, square, kWhite).All());
      const int black = Count(ControlOf(pos, square, kBlack).All());
      absl::StrAppendFormat(
          &text, " %c%c%-5s",
          Has(pos.Occupied(), square) ? ManLetter(pos.ColorAt(square), pos.RoleAt(square)) : '.',
          Has(pinned, square) ? '*' : ' ', white + black ? absl::StrCat(white, ":", black) : "");
    }
    absl::StripTrailingAsciiWhitespace(&text);
    text += '\n';
  }
  return text + "     a       b       c       d       e       f       g       h\n";
}

}  // namespace

std::string DrawControlMap(const Position& pos) {
  std::string text =
      "Control: the pieces that bear on each square, as White:Black; * is pinned\n\n" +
      DrawControlGrid(pos);
  const auto add_row = [&](const std::string& name, const std::string& first,
                           const std::string& second) {
    absl::StrAppendFormat(&text, "  %-7s %-43s %s\n", name, first, second);
  };
  const auto add_squares = [&](Bitboard squares, Color first_side) {
    for (Square square : Squares(squares)) {
      const Control first = ControlOf(pos, square, first_side);
      const Control second = ControlOf(pos, square, Opponent(first_side));
      if (!first.All() && !second.All()) continue;
      std::string name = SquareName(square);
      if (Has(pos.Occupied(), square)) {
        name.insert(0, 1, ManLetter(pos.ColorAt(square), pos.RoleAt(square)));
      }
      add_row(name, ControllingPieces(pos, first), ControllingPieces(pos, second));
    }
  };
  text += '\n';
  add_row("Piece", "Attackers", "Guards");
  for (Color color : kColors) add_squares(pos.Men(color), Opponent(color));
  text += '\n';
  add_row("Square", "White", "Black");
  add_squares(~pos.Occupied(), kWhite);
  return text;
}

v1::ControlMap ControlMapOf(const Position& pos) {
  v1::ControlMap map;
  for (Square square : Squares(kAllSquares)) {
    v1::ControlMap::Sides& sides = (*map.mutable_control())[SquareName(square)];
    for (Color color : kColors) {
      const Control control = ControlOf(pos, square, color);
      v1::ControlMap::Pieces& pieces =
          color == kWhite ? *sides.mutable_white() : *sides.mutable_black();
      AddSquares(control.direct, *pieces.mutable_direct());
      AddSquares(control.behind, *pieces.mutable_behind());
      AddSquares(control.pinned, *pieces.mutable_pinned());
    }
  }
  return map;
}

}  // namespace flagfall
