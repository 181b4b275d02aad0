// Makes a winning line short enough for a player to follow.
#pragma once

#include <vector>

#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/goal.h"
#include "adjudicator/prover/steering/steering.h"

namespace flagfall {

// About 20 ms.
inline constexpr uint64_t kShorteningNodes = 110'000;

// Replaces `line`, which wins from `pos`, by the shortest win found within kShorteningNodes. That
// is often, but not always, the shortest there is.
void ShortenLine(const Position& pos, const Goal& goal, Steering& steering, Budget& budget,
                 std::vector<Move>& line);

}  // namespace flagfall
