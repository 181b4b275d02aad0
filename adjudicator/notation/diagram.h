// A board drawn in plain text.
#pragma once

#include <span>
#include <string>

#include "adjudicator/board/position.h"

namespace flagfall {

// Characters to draw on either side of what stands on some squares.
struct DiagramMark {
  Bitboard squares;
  char left;
  char right;
};

// White is at the bottom, men are FEN letters, and every line starts with `indent` spaces. Where
// marks overlap the first one shows.
std::string DrawBoard(const Position& pos, std::span<const DiagramMark> marks = {}, int indent = 2);

// With the frozen men and each king's region marked, and a legend below.
std::string DrawBlockade(const Position& pos, Bitboard never_moves,
                         const std::array<Bitboard, 2>& king_may_reach);

}  // namespace flagfall
