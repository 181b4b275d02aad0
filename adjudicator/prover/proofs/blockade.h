// The blockade proof: the men are so confined that the variant's way of winning is out of reach.
#pragma once

#include "adjudicator/board/position.h"
#include "adjudicator/prover/analysis.h"

namespace flagfall {

// A few instructions that pass the positions worth a ProveBlockade() when time is short.
bool LooksBlocked(const Position& pos, Color winner);

// For a game that is not over. On success fills in `proof`, if there is one.
bool ProveBlockade(const Position& pos, Color winner, Proof* proof = nullptr);

}  // namespace flagfall
