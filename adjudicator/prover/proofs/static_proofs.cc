#include "adjudicator/prover/proofs/static_proofs.h"

#include "adjudicator/prover/proofs/blockade.h"
#include "adjudicator/prover/proofs/lone_man.h"

namespace flagfall {

std::optional<Proof> ProveStatically(const Position& pos, Color winner) {
  if (const auto proof = ProveBlockade(pos, winner)) return *proof;
  if (!HasLoneMan(pos, winner)) return std::nullopt;
  return ProveLoneManCannotMate(pos, winner);
}

std::optional<Proof> ProveCutOff(const Position& pos, Color winner, bool material_changed,
                                 Budget& budget) {
  constexpr int kNodesPerBlockade = 2;
  constexpr int kNodesPerLoneMan = 20;
  if (MayBeBlocked(pos, winner)) {
    budget.Spend(kNodesPerBlockade);
    if (const auto proof = ProveBlockade(pos, winner)) return *proof;
  }
  if (!material_changed || !HasLoneMan(pos, winner)) return std::nullopt;
  budget.Spend(kNodesPerLoneMan);
  return ProveLoneManCannotMate(pos, winner);
}

}  // namespace flagfall
