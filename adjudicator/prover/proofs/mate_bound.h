// Whether any placement of the men within their regions could be mate.
#pragma once

#include "adjudicator/board/position.h"
#include "adjudicator/prover/proofs/reach.h"

namespace flagfall {

// False only if no position within `reach` has the loser's king in check with each neighbouring
// square attacked or filled, every man doing one job from one square.
bool MayMate(const Position& pos, const Reach& reach, Color winner);

}  // namespace flagfall
