// Makes a winning line short enough for a player to follow.
#pragma once

#include <cstdint>
#include <vector>

#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/goal.h"
#include "adjudicator/prover/wins/guided/guided_search.h"

namespace flagfall {

// Replaces `line`, which wins from `pos`, by the shortest win found within `nodes`. That is
// often, but not always, the shortest there is.
void ShortenLine(const Position& pos, const Goal& goal, GuidedSearch& guided, uint64_t nodes,
                 Budget& budget, std::vector<Move>& line);

}  // namespace flagfall
