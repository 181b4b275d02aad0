// Crazyhouse: a captured man changes sides and may be dropped back on the board.
#pragma once

#include <cassert>

#include "adjudicator/board/variants/standard.h"

namespace flagfall {

struct Crazyhouse : Standard {
  static constexpr VariantTraits kTraits = TraitsOf(Variant::kCrazyhouse);

  template <typename Sink>
  static void Generate(const Position& pos, Sink& sink) {
    const Bitboard targets =
        EmitOrthodoxMoves<Standard>(pos, sink) & ~pos.Occupied() & sink.to_mask;
    for (Role role : kPocketRoles) {
      if (pos.pockets[pos.turn][role]) {
        sink.AddDrops(role, role == kPawn ? targets & ~kBackRanks : targets);
      }
    }
  }

  static void Apply(Position& pos, Move move) {
    auto& pocket = pos.pockets[pos.turn];
    if (move.kind == MoveKind::kDrop) {
      assert(pocket[move.role] > 0);
      --pocket[move.role];
    } else if (pos.IsCapture(move)) {
      const bool was_pawn = move.kind == MoveKind::kEnPassant || Has(pos.promoted, move.to);
      ++pocket[was_pawn ? kPawn : pos.RoleAt(move.to)];
    }
    const bool promoted = move.kind == MoveKind::kPromotion || Has(pos.promoted, move.from);
    pos.promoted &= ~(Bit(move.from) | Bit(move.to));
    if (promoted) pos.promoted |= Bit(move.to);
    Standard::Apply(pos, move);
  }
};

}  // namespace flagfall
