// A line of a list of FENs, read as a game that the side to move lost on time.
#pragma once

#include <string_view>

#include "adjudicator/formats/game_record.h"

namespace flagfall {

bool HasFen(std::string_view line);

// Other words and columns may stand around the FEN. A variant's name before it, "white" or
// "black" after it (the winner), and a link are used; the rest, such as EPD operations, is not.
GameRecord RecordOfFenLine(std::string_view line);

}  // namespace flagfall
