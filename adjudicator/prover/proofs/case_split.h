// The proof for a winner with few pieces, by cases on which of them are still there at the mate.
//
// A pawn changes file only by capturing. So in the games in which White loses nothing, the pawn of
// Horde k7/8/2p5/8/8/4B3/6N1/8 promotes on c1, a dark square, while the mate needs a light-squared
// bishop. In the games in which White loses a piece, too little is left.
#pragma once

#include <optional>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/proof.h"
#include "adjudicator/prover/proofs/blockade.h"

namespace flagfall {

// For a game that is not over.
std::optional<CaseSplitProof> ProveByCases(const Position& pos, Color winner, Scrutiny& scrutiny);

}  // namespace flagfall
