// The rows of a table as games. Without a header, each is a position that was lost on time.
#pragma once

#include <memory>

#include "adjudicator/formats/game_reader.h"

namespace flagfall {

std::unique_ptr<GameReader> TableGameReader(const GameText& games, const ReadOptions& options);

}  // namespace flagfall
