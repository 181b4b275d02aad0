// Three-check: steers towards any check at all.
#pragma once

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/search/rng.h"
#include "adjudicator/prover/wins/guided/guide.h"
#include "adjudicator/prover/wins/guided/weights.h"

namespace flagfall {

class CheckGuide : public Guide {
 public:
  CheckGuide(Color winner, Rng& rng) : winner_(winner), rng_(rng) {}

  template <typename V, typename Offer>
  void Suggest(const Position& pos, uint64_t /*note*/, Offer offer) {
    MoveList moves;
    GenerateMoves<V>(pos, moves);
    for (Move move : moves) offer(move, 1 + rng_.Roll(3) + Cost(pos, move));
  }

 private:
  int Cost(const Position& pos, Move move) const {
    const Square king = pos.King(Opponent(pos.turn));
    const Bitboard attacks = Attacks(move.role, pos.turn, move.to, pos.Occupied());
    if (pos.turn != winner_)
      return pos.IsCapture(move) || Has(attacks, king) ? kWeights.resistance : 0;
    if (move.role == kKing) return 0;
    // A check from next door may cost the checker.
    if (Has(attacks, king))
      return Has(KingAttacks(king), move.to) ? kWeights.check / 2 : kWeights.check;
    if (MoverOf(move) != kPawn) return attacks & KingAttacks(king) ? kWeights.near_check : 0;
    if (move.role == kQueen) return kWeights.new_queen;
    return pos.Men(winner_) & ~pos.Men(kPawn) & ~pos.Men(kKing) ? 0 : kWeights.needed_push;
  }

  const Color winner_;
  Rng& rng_;
};

}  // namespace flagfall
