// Lichess's table of the material with which the horde can mate. It goes back to Steve Papazis.
//
// It is written down here on its own, so that the `lichess` rule book does not follow the table
// that material/ derives. A test shows that the two agree.
#pragma once

#include "adjudicator/board/position.h"

namespace flagfall {

// Counts the men and nothing else: a mate on the board goes unseen.
bool LichessHordeLacksMaterial(const Position& pos);

}  // namespace flagfall
