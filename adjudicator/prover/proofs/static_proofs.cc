#include "adjudicator/prover/proofs/static_proofs.h"

#include "adjudicator/prover/proofs/blockade.h"
#include "adjudicator/prover/proofs/case_split.h"

namespace flagfall {
namespace {

// Enough to try every check of three pieces on every square of the king.
constexpr int kStepsOfScrutiny = 20'000;

}  // namespace

std::optional<Proof> ProveStatically(const Position& pos, Color winner) {
  Scrutiny scrutiny{kStepsOfScrutiny};
  if (const auto proof = ProveBlockade(pos, winner, scrutiny)) return *proof;
  scrutiny = {kStepsOfScrutiny};
  return ProveByCases(pos, winner, scrutiny);
}

std::optional<Proof> ProveCutOff(const Position& pos, Color winner, bool material_changed,
                                 Budget& budget) {
  constexpr int kNodesPerReach = 2;
  constexpr int kMostPiecesWorthSplitting = 2;
  // A pawn move seldom changes what the close test finds.
  const int steps = material_changed ? kStepsOfScrutiny : 0;
  std::optional<Proof> proof;
  if (MayBeBlocked(pos, winner)) {
    Scrutiny scrutiny{steps};
    proof = ProveBlockade(pos, winner, scrutiny);
    budget.Spend(kNodesPerReach + steps - scrutiny.steps_left);
  }
  if (!proof && material_changed &&
      Count(pos.Men(winner) & ~pos.Men(kKing)) <= kMostPiecesWorthSplitting) {
    Scrutiny scrutiny{steps};
    proof = ProveByCases(pos, winner, scrutiny);
    budget.Spend(kNodesPerReach + steps - scrutiny.steps_left);
  }
  return proof;
}

}  // namespace flagfall
