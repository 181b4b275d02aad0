#include "adjudicator/prover/explain.h"

#include "absl/strings/str_cat.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// "1 position", "204 positions".
std::string Counted(uint64_t count, const char* noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

std::string Explain(Undetermined why, Color winner) {
  switch (why) {
    case Undetermined::kNoProof:
      break;
    case Undetermined::kOutOfNodes:
      return "the search reached its budget without a win or a proof";
    case Undetermined::kTableFull:
      return "the search filled its table of positions without a win or a proof";
    case Undetermined::kOutOfMemory:
      return "the search was cut short by the memory limit";
    case Undetermined::kInterrupted:
      return "the search was cut short";
    case Undetermined::kNotVerified:
      return "the independent checker did not accept the proof";
  }
  return absl::StrCat("no proof was found that ", ColorName(winner), " cannot win");
}

std::string Explain(const Win& win, Color winner) {
  if (win.line.empty()) return absl::StrCat(ColorName(winner), " has already won on the board");
  return absl::StrCat("a legal line of ", Counted((win.line.size() + 1) / 2, "move"),
                      " ends in a win for ", ColorName(winner));
}

// How `victor` has won other than by mate.
std::string Feat(WayToWin way, Color victor) {
  switch (way) {
    case WayToWin::kMate:
      break;
    case WayToWin::kMateOrHill:
      return "bringing the king to the centre";
    case WayToWin::kMateOrChecks:
      return "giving the third check";
    case WayToWin::kMateOrExplosion:
      return absl::StrCat("blowing up ", ColorName(Opponent(victor)), "'s king");
    case WayToWin::kCaptureAll:
      return "capturing the whole horde";
    case WayToWin::kRunOutOfMoves:
      return "having no move left";
    case WayToWin::kRace:
      return "reaching the eighth rank first";
  }
  return "the variant's own rule";
}

std::string Explain(const GameOverProof& over) {
  const Color victor = over.ending.winner;
  switch (over.ending.kind) {
    case Ending::kNone:
      break;
    case Ending::kCheckmate:
      return ColorName(Opponent(victor)) + " is already checkmated";
    case Ending::kVariantWin:
      return absl::StrCat(ColorName(victor), " has already won by ", Feat(over.way, victor));
    case Ending::kStalemate:
      return "the position is already stalemate";
    case Ending::kVariantDraw:
      return "both kings have already reached the eighth rank";
  }
  return "the game is already over";
}

std::string Explain(const CaseSplitProof& split, const std::string& side) {
  const Bitboard pieces = split.cases.front().kept;
  if (!Several(pieces)) {
    return absl::StrCat(side, "'s last piece, on ", SquareName(First(pieces)),
                        ", can never mate on the squares that the pieces can reach");
  }
  return absl::StrCat(side, " cannot mate on the squares that the pieces can reach, and ",
                      "giving up a piece to change that leaves no mate either");
}

std::string Explain(const Proof& proof, Color winner) {
  const std::string side = ColorName(winner);
  return std::visit(
      Cases{[&](const GameOverProof& over) { return Explain(over); },
            [&](const MaterialProof& lack) { return ExplainMaterialRule(lack.rule, winner); },
            [&](const ForcedLinesProof&) {
              return absl::StrCat("play is forced, and no line lets ", side, " win");
            },
            [&](const BlockadeProof& blockade) {
              return absl::StrCat(blockade.reach.never_moves ? "the position is blocked, and " : "",
                                  side,
                                  " cannot win on the squares that the pieces can still reach");
            },
            [&](const CaseSplitProof& split) { return Explain(split, side); },
            [&](const ExhaustionProof& search) {
              return absl::StrCat("a complete search of ", Counted(search.positions, "position"),
                                  " found no win for ", side);
            },
            [&](const RelaxedSearchProof& search) {
              return absl::StrCat("a search that lets the free pieces stand anywhere they can go ",
                                  "found no win for ", side, " in any of its ", search.states,
                                  " groups of positions");
            },
            [&](const MoveLimitProof&) {
              return absl::StrCat("the move limit ends the game before ", side, " can win");
            }},
      proof);
}

}  // namespace

std::string ExplainReason(const Analysis& analysis, Color winner) {
  return std::visit([&](const auto& evidence) { return Explain(evidence, winner); },
                    analysis.outcome);
}

}  // namespace flagfall
