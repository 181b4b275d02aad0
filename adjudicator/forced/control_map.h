// The control map: for each square and side, the men that attack or guard it.
//
// It is geometry and the same in every variant, except that only a king that can be checked makes
// pins. Nothing is stored: ask about the squares that matter.
#pragma once

#include "adjudicator/board/position.h"

namespace flagfall {

struct Control {
  // The men that bear on the square, pinned or not. A pawn that has just made a double step is
  // attacked by the pawns that stand ready to take it en passant.
  Bitboard direct = 0;
  // Sliders that would bear on it once the men in front of them, of either side, had taken there.
  Bitboard behind = 0;
  // Those of the above that a pin keeps from going there. They still give check, and still guard
  // against the king.
  Bitboard pinned = 0;

  Bitboard All() const { return direct | behind; }
};

Control ControlOf(const Position& pos, Square square, Color side);

// The men of `side` that alone shield their king from an enemy slider.
Bitboard PinnedMen(const Position& pos, Color side);

// What the mover gains, in pawns, if both sides go on taking where the move lands for as long as it
// pays. The man is safe there unless this is negative.
int ExchangeBalance(const Position& pos, Move move);

}  // namespace flagfall
