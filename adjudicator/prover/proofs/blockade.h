// The blockade proof: the men are so confined that the variant's way of winning is out of reach.
#pragma once

#include <optional>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/proof.h"

namespace flagfall {

// Two guesses of a few instructions at whether ProveBlockade() is worth its time. The first passes
// the blockades of real games and little else; the second turns away only the unlikeliest.
bool LooksBlocked(const Position& pos, Color winner);
bool MayBeBlocked(const Position& pos, Color winner);

// For a game that is not over.
std::optional<BlockadeProof> ProveBlockade(const Position& pos, Color winner);

}  // namespace flagfall
