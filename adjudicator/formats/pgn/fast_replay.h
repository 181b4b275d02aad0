// A short cut for the movetext that servers write: numbers, moves and comments in standard chess.
#pragma once

#include <optional>
#include <string_view>

#include "adjudicator/board/position.h"

namespace flagfall {

// Plays every move on `pos`, checking each, and returns how many. On anything unusual or illegal it
// returns nothing and leaves `pos` alone, so that the general replay can decide and explain.
std::optional<int> TryFastReplay(std::string_view movetext, Position& pos);

}  // namespace flagfall
