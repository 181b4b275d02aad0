// Which moves to try first in a search for a forced win, judged by the control map.
#pragma once

#include <vector>

#include "adjudicator/board/move_sinks.h"
#include "adjudicator/board/position.h"

namespace flagfall {

// The most promising first. The attacker likes checks and taking the enemy king's flight squares;
// the defender likes checks, winning material and giving its own king room.
std::vector<Move> OrderedMoves(const Position& pos, const MoveList& moves, Color attacker);

}  // namespace flagfall
