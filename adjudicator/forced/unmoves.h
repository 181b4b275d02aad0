// Moves played backwards: the positions with the same men, one move before a given one.
//
// For standard chess and Horde, on any board, among positions without castling rights. A position
// with an en passant right is not the same as the one without, so both are listed. The counters
// are left as they are.
#pragma once

#include "adjudicator/board/attacks.h"
#include "adjudicator/board/position.h"

namespace flagfall {

// The squares on which the side to move could have an en passant right.
inline Bitboard EnPassantChances(const Position& pos) {
  const Color us = pos.turn;
  const Color them = Opponent(us);
  const Bitboard passed =
      Forward(us, pos.Men(them, kPawn)) & PawnSetAttacks(us, pos.Men(us, kPawn));
  if (!passed) return 0;
  return passed & RankMask(us == kWhite ? pos.ranks - 3 : 2) & ~pos.Occupied() &
         ~Forward(them, pos.Occupied());
}

// Where the pawn on `to` may have come from without taking anything.
Bitboard PawnPushOrigins(const Position& pos, Square to);

// Calls visit(before, move) with `before` as it is, and with each en passant right it could have.
template <typename Visit>
void WithEachEnPassantRight(Position& before, Move move, const Visit& visit) {
  visit(before, move);
  for (Square passed : Squares(EnPassantChances(before))) {
    before.en_passant = passed;
    visit(before, move);
    before.en_passant = kNoSquare;
  }
}

// The hot part of backward labelling. `before` may have a set-up fault; if it has none and its game
// is not over, the move is legal.
template <typename Visit>
void ForEachQuietUnmove(const Position& pos, const Visit& visit) {
  const Color mover = Opponent(pos.turn);
  const Bitboard empty = pos.Playable() & ~pos.Occupied();
  // One copy, changed and changed back: a copy for each un-move would take most of the time.
  Position before = AfterPassing(pos);
  for (Role role : kRoles) {
    if (role != kPawn && pos.en_passant != kNoSquare) return;
    for (Square to : Squares(pos.Men(mover, role))) {
      const Bitboard origins =
          role == kPawn ? PawnPushOrigins(pos, to) : Attacks(role, mover, to, pos.Occupied());
      for (Square from : Squares(origins & empty)) {
        const auto toggle = [&, path = Bit(from) | Bit(to)] {
          before.by_color[mover] ^= path;
          before.by_role[role] ^= path;
        };
        toggle();
        WithEachEnPassantRight(before, {from, to, role, MoveKind::kNormal}, visit);
        toggle();
      }
    }
  }
}

}  // namespace flagfall
