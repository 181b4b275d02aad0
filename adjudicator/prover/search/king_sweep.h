// The legal moves of many positions at once, which differ only in where one king stands.
//
// That king, the swept one, is taken off the board, and its squares are a set. Each move of the
// other pieces is made once, and keeps those squares on which it would have been legal.
#pragma once

#include "adjudicator/board/policy.h"

namespace flagfall {

// The variants whose legal moves are those of standard chess.
template <typename V>
inline constexpr bool kCanSweep = kIsOneOf<V, Standard, KingOfTheHill>;

// Stands for any step or capture of the swept king.
inline constexpr Move kSweptKingStep = {kNoSquare, kNoSquare, kKing, MoveKind::kNormal};

// Adds the moves of `rest` that may be legal: all that are, for some square of the swept king, but
// the swept king's own. Neither side may have a right to castle.
inline void ListSweptMoves(const Position& rest, MoveList& moves) {
  const Color us = rest.turn;
  const Bitboard targets = ~rest.Men(us) & ~rest.Men(kKing);
  EmitMoves<Standard>(rest, rest.Men(us), targets, moves);
  EmitEnPassant(rest, moves, [](Move /*move*/) { return true; });
  for (Square king : Squares(rest.Men(us, kKing))) {
    // The swept king can shield a square from nothing but a slider.
    const Bitboard guarded = PawnSetAttacks(Opponent(us), rest.Men(Opponent(us), kPawn));
    moves.Add(kKing, king, KingAttacks(king) & targets & ~guarded);
  }
}

// Calls `visit(next, squares, move)` for every move of `rest` with the swept king on any of
// `squares`, until that returns true. `moves` are from ListSweptMoves(). Returns whether it was
// stopped.
template <typename Visit>
bool SweepMoves(const Position& rest, Color swept_side, Bitboard squares, const MoveList& moves,
                Visit visit) {
  const Color other = Opponent(swept_side);
  for (Move move : moves) {
    Bitboard legal = squares & ~Between(move.from, move.to) & ~Bit(move.to);
    if (!legal) continue;
    const Position next = After<Standard>(rest, move);
    if (rest.turn == swept_side) {
      legal &= ~next.AttackMap(other, next.Occupied());
    } else {
      const Square king = next.King(other);
      legal &= ~KingAttacks(king);
      for (Square checker : Squares(next.NonKingAttackers(king, swept_side, next.Occupied()))) {
        legal &= Between(king, checker);
      }
    }
    if (legal && visit(next, legal, move)) return true;
  }
  if (rest.turn != swept_side) return false;

  const Bitboard steps =
      KingSetAttacks(squares) & ~rest.Men(swept_side) & ~rest.AttackMap(other, rest.Occupied());
  for (Square to : Squares(steps & rest.Men(other))) {
    Position next = AfterPassing(rest);
    next.Remove(Bit(to));
    next.halfmove_clock = 0;
    if (visit(next, Bit(to), kSweptKingStep)) return true;
  }
  Position next = AfterPassing(rest);
  ++next.halfmove_clock;
  const Bitboard quiet = steps & ~rest.Men(other);
  return quiet && visit(next, quiet, kSweptKingStep);
}

// The swept king's squares on which the game is over whatever the moves.
template <typename V>
Bitboard EndsSuddenly(const Position& rest) {
  if (!kIsOneOf<V, KingOfTheHill>) return 0;
  return rest.Men(kKing) & KingOfTheHill::kHill ? kAllSquares : KingOfTheHill::kHill;
}

// The swept king's squares on which the side to move may be in check: all on which it is, and more.
inline Bitboard MayBeCheck(const Position& rest, Color swept_side) {
  const Color them = Opponent(rest.turn);
  if (rest.turn == swept_side) return rest.AttackMap(them, rest.Occupied());
  return rest.NonKingAttackers(rest.King(rest.turn), them, rest.Occupied()) ? kAllSquares : 0;
}

}  // namespace flagfall
