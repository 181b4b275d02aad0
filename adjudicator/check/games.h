// Checks PGN: every move is legal, and each timeout has the result that the rule book gives.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "adjudicator/check/outcome.h"

namespace flagfall {

// An outcome for each game. The book is applied as it stands today, whatever the game's date.
std::vector<Outcome> CheckGames(std::string_view pgn, RuleBook book, uint64_t max_nodes);

}  // namespace flagfall
