// Plain text has no checksum, so only its last game can show that it was cut short.
#pragma once

#include <cstdint>

#include "adjudicator/formats/game_reader.h"

namespace flagfall {

// `games` end a file of `file_size` bytes. If the last is surely cut, it is taken off and the
// status says so; if it only may be, the warning does.
void InspectTextEnd(GameText& games, uint64_t file_size, bool opens_array);

}  // namespace flagfall
