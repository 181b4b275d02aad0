// Three-check: steers towards any check at all.
#pragma once

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/search/rng.h"
#include "adjudicator/prover/steering/guide.h"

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
  static constexpr int kCheck = -16;
  static constexpr int kNewQueen = -6;
  static constexpr int kNeededPush = -3;
  static constexpr int kNearMiss = -2;
  static constexpr int kResistance = 6;

  int Cost(const Position& pos, Move move) const {
    const Square king = pos.King(Opponent(pos.turn));
    const Bitboard attacks = Attacks(move.role, pos.turn, move.to, pos.Occupied());
    if (pos.turn != winner_) return pos.IsCapture(move) || Has(attacks, king) ? kResistance : 0;
    if (move.role == kKing) return 0;
    // A check from next door may cost the checker.
    if (Has(attacks, king)) return Has(KingAttacks(king), move.to) ? kCheck / 2 : kCheck;
    if (MoverOf(move) != kPawn) return attacks & KingAttacks(king) ? kNearMiss : 0;
    if (move.role == kQueen) return kNewQueen;
    return pos.Men(winner_) & ~pos.Men(kPawn) & ~pos.Men(kKing) ? 0 : kNeededPush;
  }

  const Color winner_;
  Rng& rng_;
};

}  // namespace flagfall
