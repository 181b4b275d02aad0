#include "adjudicator/prover/proofs/case_split.h"

#include "adjudicator/material/material.h"
#include "adjudicator/prover/proofs/reach.h"

namespace flagfall {
namespace {

// A captured piece is gone for good, and takes no other with it.
constexpr VariantSet kCaseSplitIsSoundIn = kStandardChess.With({Variant::kHorde});
constexpr int kMostPiecesToSplitOn = 3;

}  // namespace

std::optional<CaseSplitProof> ProveByCases(const Position& pos, Color winner, Scrutiny& scrutiny) {
  const Bitboard pieces = pos.Men(winner) & ~pos.Men(kKing);
  if (!kCaseSplitIsSoundIn.Has(pos.variant) || pos.WayOf(winner) != WayToWin::kMate || !pieces ||
      Count(pieces) > kMostPiecesToSplitOn) {
    return std::nullopt;
  }
  CaseSplitProof proof;
  // Every subset but the empty one, with which nothing can give check.
  for (Bitboard kept = pieces; kept; kept = (kept - 1) & pieces) {
    const Bitboard lost = pieces ^ kept;
    Position poorer = pos;
    poorer.Remove(lost);
    if (lost && InsufficientMaterial(poorer, winner) != MaterialRule::kNone) continue;
    const Reach reach = FindReach(pos, kept);
    if (MayWinWithin(pos, reach, winner, lost, scrutiny)) return std::nullopt;
    proof.cases.push_back({kept, lost, reach});
  }
  return proof;
}

}  // namespace flagfall
