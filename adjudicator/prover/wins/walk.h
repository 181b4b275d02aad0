// A game of standard chess that is played forward a legal move at a time, without listing moves.
#pragma once

#include <array>
#include <span>

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/search/rng.h"
#include "adjudicator/prover/wins/guided/travel.h"

namespace flagfall {

// Step(), Approach() and Improvise() move for the side to move, and return false if they cannot.
class Walk {
 public:
  Walk(const Position& pos, Rng& rng) : pos_(pos), rng_(rng) {}

  const Position& pos() const { return pos_; }
  int length() const { return length_; }
  bool IsFull() const { return length_ == kLongest; }
  std::span<const Move> moves() const { return {moves_.data(), moves_.data() + length_}; }

  // `move` must be legal.
  void Play(Move move) {
    Standard::Apply(pos_, move);
    moves_[length_++] = move;
  }

  // To one of `targets`, all of which the piece attacks or, as a pawn, can move to.
  [[gnu::flatten]] bool Step(Role role, Square from, Bitboard targets) {
    while (targets) {
      const Square to = rng_.Pick(targets);
      if (LeavesKingSafe(pos_, role, from, to)) {
        const bool promotes = role == kPawn && Has(kBackRanks, to);
        Play({from, to, promotes ? kQueen : role,
              promotes ? MoveKind::kPromotion : MoveKind::kNormal});
        return true;
      }
      // Any other piece is pinned.
      if (role != kKing) break;
      targets ^= Bit(to);
    }
    return false;
  }

  // Where a piece other than a pawn can go without giving check itself.
  Bitboard QuietTargets(Role role, Square from) const {
    const Color us = pos_.turn;
    const Square rival = pos_.King(Opponent(us));
    const Bitboard others = pos_.Occupied() ^ Bit(from);
    const Bitboard shunned = role == kKing ? PawnGuarded() : 0;
    return Attacks(role, us, from, others) & ~pos_.Men(us) & ~Attacks(role, us, rival, others) &
           ~shunned;
  }

  // The first of the fewest moves to one of `goal`, over the squares of `open`. None, if that would
  // not bring the piece nearer.
  bool Approach(Role role, Square from, Bitboard goal, Bitboard open) {
    const Bitboard targets = QuietTargets(role, from);
    if (role == kKing) open &= ~PawnGuarded() & ~KingAttacks(pos_.King(Opponent(pos_.turn)));
    if (!targets) return false;
    while (!(goal & targets)) {
      const Bitboard nearer = SetAttacks(role, goal, open) & ~goal;
      if (!(nearer & open) || (role == kKing && Has(nearer, from))) return false;
      goal |= nearer & open;
    }
    return Step(role, from, goal & targets);
  }

  // Any legal move, but one to `preferred` if there is one.
  bool Improvise(Bitboard preferred) {
    for (Bitboard targets : {preferred, ~preferred}) {
      MaskedMoveList moves(kAllSquares, targets);
      GenerateMoves<Standard>(pos_, moves);
      if (moves.empty()) continue;
      Play(moves[rng_.Roll(moves.size())]);
      return true;
    }
    return false;
  }

 private:
  // GuidedSearch finds a shorter line where this is not enough.
  static constexpr int kLongest = 64;

  Bitboard PawnGuarded() const {
    const Color them = Opponent(pos_.turn);
    return PawnSetAttacks(them, pos_.Men(them, kPawn));
  }

  Position pos_;
  Rng& rng_;
  int length_ = 0;
  std::array<Move, kLongest> moves_;
};

}  // namespace flagfall
