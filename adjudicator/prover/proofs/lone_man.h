// The proof for a winner that is down to one man besides any king.
//
// That man gives the check and nothing pins, so a defender beside the king is of use only where it
// cannot step in. In Horde's 8/B7/8/8/8/8/pbp5/k7 b the material is sufficient, yet the mate needs
// a light-squared bishop and both pawns promote on dark squares.
#pragma once

#include <optional>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/proof.h"

namespace flagfall {

// Whether the proof applies: one man, in a variant where that side wins by mate alone.
bool HasLoneMan(const Position& pos, Color winner);

// For a game that is not over and HasLoneMan().
std::optional<LonePieceProof> ProveLoneManCannotMate(const Position& pos, Color winner);

}  // namespace flagfall
