#include "adjudicator/prover/explain.h"

#include <array>

#include "absl/strings/str_cat.h"
#include "adjudicator/notation/names.h"

namespace flagfall {

std::string ReasonKey(Reason reason) {
  constexpr std::array kKeys = {"no_proof", "out_of_nodes", "interrupted", "already_won",
                                "helpmate", "game_over",    "material",    "forced_lines",
                                "blockade", "exhaustion",   "move_limit"};
  static_assert(kKeys.size() == static_cast<size_t>(Reason::kMoveLimit) + 1);
  return kKeys[static_cast<int>(reason)];
}

std::string ExplainReason(const Analysis& analysis, Color winner) {
  const std::string side = ColorName(winner);
  switch (analysis.reason) {
    case Reason::kNoProof:
      return absl::StrCat("no proof was found that ", side, " cannot win");
    case Reason::kOutOfNodes:
      return "the search reached its budget without a win or a proof";
    case Reason::kInterrupted:
      return "the search was cut short";
    case Reason::kAlreadyWon:
      return absl::StrCat(side, " has already won on the board");
    case Reason::kHelpmate:
      return absl::StrCat("a legal line of ", analysis.line.size(),
                          analysis.line.size() == 1 ? " half-move" : " half-moves",
                          " ends in a win for ", side);
    case Reason::kGameOver:
      return absl::StrCat("the game is already over, and ", side, " has not won it");
    case Reason::kMaterial:
      return ExplainMaterialRule(analysis.proof.material_rule, winner);
    case Reason::kForcedLines:
      return absl::StrCat("play is forced, and no line lets ", side, " win");
    case Reason::kBlockade:
      return absl::StrCat(analysis.proof.never_moves ? "the position is blocked, and " : "", side,
                          " cannot win on the squares that the men can still reach");
    case Reason::kExhaustion:
      return absl::StrCat("a complete search of ", analysis.proof.positions,
                          " positions found no win for ", side);
    case Reason::kMoveLimit:
      return absl::StrCat("the move limit ends the game before ", side, " can win");
  }
  return "";
}

}  // namespace flagfall
