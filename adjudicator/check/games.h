// Checks PGN: every move is legal, and each timeout has the result that the rule book gives.
#pragma once

#include <cstdint>

#include "adjudicator/check/outcome.h"
#include "adjudicator/formats/containers/text_stream.h"

namespace flagfall {

// An outcome for each game; false if the text is blank. The book is applied as it stands today,
// whatever the game's date.
bool CheckGames(TextStream& stream, RuleBook book, uint64_t max_nodes, const OutcomeSink& sink);

}  // namespace flagfall
