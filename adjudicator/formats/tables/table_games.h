// The rows of a table as games. Without a header, each is a position that was lost on time.
#pragma once

#include <memory>
#include <string_view>

#include "adjudicator/formats/game_reader.h"

namespace flagfall {

std::unique_ptr<GameReader> TableGameReader(const GameText& games);

enum class TableKind : uint8_t { kWithoutHeader, kPositions, kGames, kFindings };

// By the header, which may stand under a title.
TableKind KindOfTable(std::string_view head);

}  // namespace flagfall
