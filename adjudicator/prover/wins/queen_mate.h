// The fast way to a mate in an ordinary position: get a queen, and put her, guarded, right in front
// of a king on the edge. She then covers every flight herself and the check cannot be blocked, so
// the other pieces hardly matter. It never takes a move back, and its failure proves nothing.
#pragma once

#include <vector>

#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/goal.h"
#include "adjudicator/prover/search/rng.h"

namespace flagfall {

// One attempt from a game that is not over. On success `line` holds the moves.
bool FindQueenMate(const Position& pos, const Goal& goal, Rng& rng, Budget& budget,
                   std::vector<Move>& line);

}  // namespace flagfall
