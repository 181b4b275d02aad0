// The one way in to the proofs that need no search of moves. The searches call nothing else, so a
// new rule is added here alone.
#pragma once

#include <optional>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/proof.h"
#include "adjudicator/prover/search/budget.h"

namespace flagfall {

// Tries every rule, for a game that is not over. It takes microseconds, and is for the position
// that was asked about, once a first try at a winning line has failed.
std::optional<Proof> ProveStatically(const Position& pos, Color winner);

// The same for a position inside a search, just after a capture or a pawn move. It tries only the
// rules that are likely to repay their cost, and charges that cost to `budget`.
std::optional<Proof> ProveCutOff(const Position& pos, Color winner, bool material_changed,
                                 Budget& budget);

}  // namespace flagfall
