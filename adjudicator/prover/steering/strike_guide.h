// Steers towards a single blow at the king: a check in Three-check, an explosion in Atomic.
#pragma once

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/search/dice.h"

namespace flagfall {

class StrikeGuide {
 public:
  StrikeGuide(Color winner, Dice& dice) : winner_(winner), loser_(Opponent(winner)), dice_(dice) {}

  static uint64_t FirstNote() { return 0; }
  static uint64_t NoteAfter(uint64_t /*note*/, const Position& /*pos*/, Move /*move*/) { return 0; }

  template <typename V, typename Offer>
  void Suggest(const Position& pos, uint64_t /*note*/, Offer offer) {
    constexpr bool kExplodes = kIsOneOf<V, Atomic>;
    MoveList moves;
    GenerateMoves<V>(pos, moves);
    const Bitboard occupied = pos.Occupied();
    const Square king = pos.King(loser_);
    const Bitboard marks = kExplodes ? KingAttacks(king) & pos.Men(loser_) : Bit(king);
    const bool has_pieces = pos.Men(winner_) & ~pos.Men(kPawn) & ~pos.Men(kKing);
    for (Move move : moves) {
      int cost = 1 + dice_.Roll(3);
      const bool hits_king =
          move.role != kKing &&
          Has(Attacks(move.role, pos.turn, move.to, occupied), pos.King(Opponent(pos.turn)));
      if (pos.turn == loser_) {
        if (pos.IsCapture(move) || hits_king) cost += 6;
        if (kExplodes && !marks) {
          const Bitboard others = pos.Men(loser_) & ~pos.Men(kKing);
          const Square anchor = move.role == kKing && others ? First(others) : king;
          cost += Distance(move.to, anchor) == 1
                      ? -4
                      : 2 * (Distance(move.to, anchor) - Distance(move.from, anchor));
        } else if (kExplodes && Has(marks | Bit(king), move.from)) {
          cost += 3;
        }
      } else if (kExplodes ? Has(marks, move.to) : hits_king) {
        cost -= Has(KingAttacks(king), move.to) && !kExplodes ? kBlow / 2 : kBlow;
      } else if (MoverOf(move) == kPawn) {
        cost -= move.role == kQueen ? 6 : has_pieces ? 0 : 3;
      } else if (move.role != kKing) {
        if (Attacks(move.role, winner_, move.to, occupied) &
            (kExplodes ? marks : KingAttacks(king)))
          cost -= 2;
        if (kExplodes && pos.IsCapture(move)) cost += 6;
      }
      offer(move, cost);
    }
  }

 private:
  static constexpr int kBlow = 16;

  const Color winner_;
  const Color loser_;
  Dice& dice_;
};

}  // namespace flagfall
