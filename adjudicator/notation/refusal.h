// Why a move is illegal, in words.
#pragma once

#include <string>

#include "adjudicator/board/position.h"
#include "adjudicator/notation/move_text.h"

namespace flagfall {

// A clause without capital or full stop, for a `text` that names no legal move. It tells "a knight
// cannot move from g1 to g3" apart from "the knight on c3 is pinned by the bishop on b4". Where
// several men fit the text, it speaks of the one that came nearest to making the move.
std::string ExplainRefusal(const Position& pos, const MoveText& text);

}  // namespace flagfall
