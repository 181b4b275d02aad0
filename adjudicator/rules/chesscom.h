// chess.com's rule, as far as it is known second hand: only the opponent's material counts. A king
// with at most one minor piece never wins on time, even with a forced mate on the board.
#pragma once

#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

// For standard rules, in a game that is not over on the board. Leaving counts as a flag, and
// resigning always loses.
Ruling RuleByChesscom(const Incident& incident);

}  // namespace flagfall
