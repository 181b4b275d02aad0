// A quick look for a mate in one. What it finds is a win, but it overlooks some rare kinds: see
// FindWinningMove() for the whole answer.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "adjudicator/board/board.h"
#include "adjudicator/board/policy.h"
#include "adjudicator/prover/search/winning_move.h"

namespace flagfall {

template <typename V>
class MateSpotter : public MoveVisitor<MateSpotter<V>> {
 public:
  // The opponent of the side to move has a king.
  explicit MateSpotter(const Position& pos)
      : pos_(pos),
        us_(pos.turn),
        king_(pos.King(Opponent(us_))),
        occupied_(pos.Occupied() ^ Bit(king_)) {}

  std::optional<Move> Find() {
    const Bitboard ours = pos_.Men(us_);
    const Bitboard pawns = ours & pos_.Men(kPawn);
    checks_ = CheckingSquares(pos_);
    shields_ = pos_.Shields(king_, us_) & ours;

    guarded_ = PawnSetAttacks(us_, pawns);
    if (V::kTraits.royal_king[us_]) Guard(KingAttacks(pos_.King(us_)));
    Survey<kKnight>();
    Survey<kBishop>();
    Survey<kRook>();
    Survey<kQueen>();
    flights_ = KingAttacks(king_) & ~pos_.Men(Opponent(us_));

    for (const Checker& checker : std::span(checkers_.data(), checker_count_)) {
      // Another piece may guard what this one leaves, and so may a slider behind it.
      const Bitboard open = flights_ & ~(guarded_twice_ | (guarded_ & ~checker.attacks));
      for (Square to : Squares(checker.attacks & checks_[checker.role] & ~ours)) {
        const Move move{checker.from, to, checker.role, MoveKind::kNormal};
        if (Mates(move, open)) return move;
      }
    }
    const Bitboard pawn_targets = (checks_[kPawn] | RelativeRankMask(us_, 7)) & ~ours;
    if (Forward(us_, pawns | East(pawns) | West(pawns) | Forward(us_, pawns)) & pawn_targets) {
      EmitPawnMoves<V>(pos_, pawns, pawn_targets, *this);
    }
    if constexpr (V::kTraits.drops) {
      for (Role role : kPocketRoles) {
        if (pos_.pockets[us_][role]) this->AddDrops(role, checks_[role] & ~occupied_);
      }
    }
    return found_;
  }

  // A pawn's move or a drop.
  void Visit(Move move) {
    if (Has(checks_[move.role], move.to) && Mates(move, flights_ & ~guarded_)) found_ = move;
  }

 private:
  struct Checker {
    Bitboard attacks;
    Square from;
    Role role;
  };

  void Guard(Bitboard attacks) {
    guarded_twice_ |= guarded_ & attacks;
    guarded_ |= attacks;
  }

  template <Role kRole>
  void Survey() {
    for (Square from : Squares(pos_.Men(us_, kRole))) {
      const Bitboard attacks = Attacks(kRole, us_, from, occupied_);
      Guard(attacks);
      checkers_[checker_count_] = {attacks, from, kRole};
      checker_count_ += (attacks & checks_[kRole]) != 0;
    }
  }

  // `open` are the flights that the moved piece has to close.
  bool Mates(Move move, Bitboard open) const {
    const Bitboard occupied = occupied_ & ~Bit(move.from);
    // What a discovered check will cover is not known yet.
    if (Has(shields_, move.from)) return IsMate(move);
    if (open & ~Bit(move.to) & ~Attacks(move.role, us_, move.to, occupied)) return false;
    if constexpr (!V::kTraits.explosions && !V::kTraits.CountsChecks()) {
      const Bitboard others = occupied & ~Bit(move.to);
      if (Has(KingAttacks(king_), move.to) && !pos_.Attackers(move.to, us_, others)) return false;
      if (pos_.NonKingAttackers(move.to, Opponent(us_), others | Bit(king_)) &&
          !pos_.Snipers(king_, us_)) {
        return false;
      }
    }
    return IsMate(move);
  }

  [[gnu::noinline]] bool IsMate(Move move) const {
    // A move that breaks a pin is harmless to play, but a capture that explodes a king is not.
    if (V::kTraits.explosions && pos_.IsCapture(move)) return false;
    return EndingUnder<V>(After<V>(pos_, move)).IsWonBy(us_) && IsLegal(pos_, move);
  }

  const Position& pos_;
  const Color us_;
  const Square king_;
  const Bitboard occupied_;  // Without that king, which cannot hide behind itself.
  std::array<Bitboard, 6> checks_;
  Bitboard shields_ = 0;
  Bitboard guarded_ = 0;
  Bitboard guarded_twice_ = 0;
  Bitboard flights_ = 0;
  std::array<Checker, 64> checkers_;
  size_t checker_count_ = 0;
  std::optional<Move> found_;
};

}  // namespace flagfall
