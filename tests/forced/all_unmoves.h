// All un-moves, so that the quiet ones of backward labelling can be held against the legal moves.
#pragma once

#include <vector>

#include "adjudicator/board/movegen.h"
#include "adjudicator/board/setup.h"
#include "adjudicator/forced/unmoves.h"

namespace flagfall {

struct Unmove {
  Position before;
  Move move;
};

// Takes `move` back and leaves its target square empty.
inline Position TakenBack(Position pos, Move move) {
  pos = AfterPassing(pos);
  pos.by_color[pos.turn] ^= Bit(move.from) | Bit(move.to);
  pos.by_role[move.role] ^= Bit(move.to);
  pos.by_role[MoverOf(move)] ^= Bit(move.from);
  return pos;
}

// Captures and promotions by the man that now stands on `to`.
template <typename Visit>
void ForEachUnmoveThatChangesMaterial(const Position& pos, Square to, const Visit& visit) {
  const Color victims = pos.turn;
  const Color mover = Opponent(victims);
  const Role role = pos.RoleAt(to);
  const Bitboard empty = pos.Playable() & ~pos.Occupied();
  const auto uncapture = [&](Move move) {
    for (Role victim : kPocketRoles) {
      Position before = TakenBack(pos, move);
      before.Put(victims, victim, to);
      WithEachEnPassantRight(before, move, visit);
    }
  };
  // Seen backwards, a pawn attacks as the other side's pawns do.
  for (Square from : Squares(Attacks(role, victims, to, pos.Occupied()) & empty)) {
    uncapture({from, to, role, MoveKind::kNormal});
    const Move move{from, to, kPawn, MoveKind::kEnPassant};
    if (role != kPawn || !Has(empty, EnPassantVictim(move))) continue;
    Position before = TakenBack(pos, move);
    before.Put(victims, kPawn, EnPassantVictim(move));
    before.en_passant = to;
    if (Has(EnPassantChances(before), to)) visit(before, move);
  }
  if (role == kKing || RankOf(to) != (mover == kWhite ? pos.ranks - 1 : 0)) return;
  for (Square from : Squares(PawnAttacks(victims, to) & empty)) {
    uncapture({from, to, role, MoveKind::kPromotion});
  }
  for (Square from : Squares(Forward(victims, Bit(to)) & empty)) {
    const Move move{from, to, role, MoveKind::kPromotion};
    Position before = TakenBack(pos, move);
    WithEachEnPassantRight(before, move, visit);
  }
}

// Every valid position and legal move that lead to `pos`, un-captures and un-promotions included.
inline std::vector<Unmove> Unmoves(const Position& pos) {
  std::vector<Unmove> unmoves;
  const auto keep_if_valid = [&](const Position& before, Move move) {
    const bool horde_is_gone = !before.Men(kWhite);
    if (!horde_is_gone && FindSetupFault(before) == SetupFault::kNone) {
      unmoves.push_back({before, move});
    }
  };
  ForEachQuietUnmove(pos, keep_if_valid);
  if (pos.en_passant != kNoSquare) return unmoves;
  for (Square to : Squares(pos.Men(Opponent(pos.turn)))) {
    ForEachUnmoveThatChangesMaterial(pos, to, keep_if_valid);
  }
  return unmoves;
}

}  // namespace flagfall
