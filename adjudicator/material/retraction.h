// Taking a move back, for Horde positions without castling or en passant rights.
#pragma once

#include "adjudicator/board/position.h"

namespace flagfall {

// Where the man on `square` may have come from by a single step or slide that captured nothing.
inline Bitboard QuietOrigins(const Position& pos, Square square) {
  const Role role = pos.RoleAt(square);
  const Color color = pos.ColorAt(square);
  const Bitboard origins = role == kPawn ? Forward(Opponent(color), Bit(square)) & ~kBackRanks
                                         : Attacks(role, color, square, pos.Occupied());
  return origins & ~pos.Occupied();
}

// The position before `move`, which the side not to move has just made, without any man it took.
inline Position Retracted(Position pos, Move move) {
  pos.turn = Opponent(pos.turn);
  pos.Remove(Bit(move.to));
  pos.Put(pos.turn, MoverOf(move), move.from);
  return pos;
}

inline Bitboard HordeCheckers(const Position& pos) {
  return pos.NonKingAttackers(pos.King(kBlack), kWhite, pos.Occupied());
}

}  // namespace flagfall
