// Whether a move may have mated, in any of the positions that a cloud stands for.
#pragma once

#include "adjudicator/board/position.h"
#include "adjudicator/prover/proofs/cloud.h"

namespace flagfall {

// The side to move in `pos` is the one that may be mated. `vacated` holds the squares that the
// last move emptied, or every square if a piece of the cloud made it: a piece of the cloud can be
// giving check only by having moved, or through one of those.
bool CloudMayCheck(const Position& pos, const Cloud& cloud, Bitboard vacated);
bool CloudMayMate(const Position& pos, const Cloud& cloud, Bitboard vacated);

// Whether `vacated` must be every square after this move of a known piece. In Atomic a blast may
// clear a line through the cloud, and a king that leaves the other's side ends his shelter.
inline bool OpensAnyLine(const Position& pos, Move move) {
  return pos.traits().explosions && (pos.IsCapture(move) || move.role == kKing);
}

// Whether a known piece attacks the king of `color` with no room for a piece of the cloud between.
bool IsSurelyInCheck(const Position& pos, const Cloud& cloud, Color color);

}  // namespace flagfall
