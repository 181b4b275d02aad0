// Antichess: whether a side with a bishop that can never be taken might still win by stalemate.
//
// In a stalemate that bishop's diagonal neighbours are its own men, which cannot move either: a
// piece has its own men on every square that it could step to, and a pawn has some man ahead.
// 6bB/6P1/8/8/8/8/8/8 is the smallest such knot. The search tries to tie one with the men at hand.
// A pawn changes file only by taking a bishop, and taking the last one loses, so the d-pawn of
// 8/8/6b1/8/3P4/8/5B2/8 never gets to g7. A pawn that is already in its place has never moved, so
// the bishop of 8/8/8/4b3/8/8/6P1/1B6 never gets behind it to h1.
#pragma once

#include <optional>

#include "adjudicator/board/position.h"

namespace flagfall {

// Whether the opponent has only bishops of one shade, and `side` has a bishop on the other.
bool HasUntouchableBishop(const Position& pos, Color side);

// Needs HasUntouchableBishop(). False is a proof that `side` always has a move; true promises
// nothing.
bool MayBeStalematedByBishops(const Position& pos, Color side);

// Such a stalemate, as a guess to steer by, with the untouchable bishops on `allowed` squares.
std::optional<Position> FindStalemateByBishops(const Position& pos, Color side, Bitboard allowed);

}  // namespace flagfall
