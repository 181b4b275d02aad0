// chess.com's rule, as far as it is known second hand: only the opponent's material counts. A king
// with at most one minor piece never wins on time, even with a forced mate on the board.
#pragma once

#include "adjudicator/board/position.h"

namespace flagfall {

// What the site made of several bishops of one colour is known only from 2025 on.
bool IsChesscomRuleKnown(const Position& pos, Color winner, int year);

}  // namespace flagfall
