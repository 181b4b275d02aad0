// Checks the material rules by induction over every placement of a few men: where a rule holds, no
// move wins, and a rule still holds after every move. So no sequence of moves wins.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "adjudicator/board/position.h"

namespace flagfall {

using DeniesWin = std::function<bool(const Position&, Color winner)>;

bool MaterialDeniesWin(const Position& pos, Color winner);

// Whether the step of the induction holds at `pos`, where a win is denied.
bool StaysDenied(const Position& pos, Color winner, const DeniesWin& denies = MaterialDeniesWin);

struct Enumeration {
  uint64_t classes = 0;    // Sets of men in which a win was denied at least once.
  uint64_t positions = 0;  // In which a win was denied, up to symmetry.
  std::string failure;     // The FEN of the first position that breaks the induction.
};

// `men` counts the kings. White is the winner: the other variants treat both sides alike, and in
// Horde Black is never denied. In Crazyhouse the men are on the board, and are not promoted.
Enumeration EnumeratePlacements(Variant variant, int men,
                                const DeniesWin& denies = MaterialDeniesWin);

}  // namespace flagfall
