#include "adjudicator/cli/judge_text.h"

#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "adjudicator/forced/control_map.h"
#include "adjudicator/material/horde/table.h"
#include "adjudicator/notation/diagram.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/notation/wrapped.h"
#include "adjudicator/prover/explain.h"

namespace flagfall {
namespace {

// "Nc3 (pinned), Qd1 (behind)", cheapest first.
std::string ControllingMen(const Position& pos, const Control& control) {
  std::vector<std::string> men;
  for (Bitboard rank : {control.direct, control.behind}) {
    for (Role role : kRoles) {
      for (Square square : Squares(rank & pos.Men(role))) {
        men.push_back(ManLetter(pos.ColorAt(square), role) + SquareName(square));
        if (Has(control.behind, square)) men.back() += " (behind)";
        if (Has(control.pinned, square)) men.back() += " (pinned)";
      }
    }
  }
  return men.empty() ? "-" : absl::StrJoin(men, ", ");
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

std::string DescribeEvidence(const Position& pos, const Analysis& analysis, Color winner) {
  const char* answer = analysis.verdict() == Verdict::kWinnable     ? "Yes"
                       : analysis.verdict() == Verdict::kUnwinnable ? "No"
                                                                    : "Undetermined";
  std::string text = Wrapped(absl::StrCat("Can ", ColorName(winner), " still win? ", answer, ": ",
                                          ExplainReason(analysis, winner), "."),
                             0);
  if (!analysis.line().empty()) text += Wrapped("  " + WriteSanLine(pos, analysis.line()), 2);
  if (const auto* blockade = analysis.proof<BlockadeProof>()) {
    const auto& [white, black] = blockade->reach.sides;
    text += '\n' + DrawBlockade(pos, blockade->reach.never_moves,
                                {white.may_stand[kKing], black.may_stand[kKing]});
  }
  if (analysis.reason() == Reason::kOutOfNodes) text += "A larger --max-nodes may settle it.\n";
  return text;
}

std::string DrawMatingPattern(const Position& pos, Color winner) {
  const std::optional<Position> mate = HordeMatingPattern(pos, winner);
  if (!mate) return "";
  return absl::StrCat("\nThe material is sufficient, as these men can form the mate ",
                      WriteFen(*mate), "\n\n", DrawBoard(*mate));
}

std::string DrawControlMap(const Position& pos) {
  std::string text = "Control: the men that bear on each square, as White:Black; * is pinned\n\n" +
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
      add_row(name, ControllingMen(pos, first), ControllingMen(pos, second));
    }
  };
  text += '\n';
  add_row("Man", "Attackers", "Guards");
  for (Color color : kColors) add_squares(pos.Men(color), Opponent(color));
  text += '\n';
  add_row("Square", "White", "Black");
  add_squares(~pos.Occupied(), kWhite);
  return text;
}

std::string ControlMapJson(const Position& pos) {
  const auto list = [](Bitboard men) {
    return men ? absl::StrCat("[\"", SquareNames(men, "\",\""), "\"]") : "[]";
  };
  const auto side = [&](Square square, Color color) {
    const Control control = ControlOf(pos, square, color);
    return absl::StrFormat(R"({"direct":%s,"behind":%s,"pinned":%s})", list(control.direct),
                           list(control.behind), list(control.pinned));
  };
  std::vector<std::string> squares;
  for (Square square : Squares(kAllSquares)) {
    squares.push_back(absl::StrFormat(R"("%s":{"white":%s,"black":%s})", SquareName(square),
                                      side(square, kWhite), side(square, kBlack)));
  }
  return absl::StrCat("{", absl::StrJoin(squares, ","), "}");
}

}  // namespace flagfall
