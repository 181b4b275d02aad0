// The rules of all ten variants once more, the slow and obvious way: walk the rays, try each move
// on a copy, and look whether the king can be taken. It shares only the Position with the board.
#pragma once

#include <vector>

#include "adjudicator/board/position.h"

namespace flagfall::plain {

struct Step {
  Move move;
  Position after;
};

Bitboard Attacks(Role role, Color color, Square from, Bitboard occupied);
bool InCheck(const Position& pos, Color color);
std::vector<Step> LegalSteps(const Position& pos);
Ending EndingOf(const Position& pos);

}  // namespace flagfall::plain
