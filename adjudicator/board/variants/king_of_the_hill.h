// King of the Hill: a king also wins by reaching one of the four centre squares.
#pragma once

#include "adjudicator/board/variants/standard.h"

namespace flagfall {

struct KingOfTheHill : Standard {
  static constexpr VariantTraits kTraits = TraitsOf(Variant::kKingOfTheHill);
  static constexpr Bitboard kHill = Bit(kD4) | Bit(kE4) | Bit(kD5) | Bit(kE5);

  static Ending SuddenEnding(const Position& pos) {
    const Bitboard arrived = pos.Men(kKing) & kHill;
    if (!arrived) return {};
    const Color last_mover = Opponent(pos.turn);
    return {Ending::kVariantWin, arrived & pos.Men(last_mover) ? last_mover : pos.turn};
  }
};

}  // namespace flagfall
