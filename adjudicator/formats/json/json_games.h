// Games in JSON: from Lichess's API, from a chess.com archive, from the daemon's log, keyed as the
// columns of a table would be, or by columns as pandas writes them.
#pragma once

#include <memory>

#include "adjudicator/formats/game_reader.h"

namespace flagfall {

std::unique_ptr<GameReader> JsonGameReader(const GameText& games, const ReadOptions& options);

}  // namespace flagfall
