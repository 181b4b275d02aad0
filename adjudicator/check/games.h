// Checks PGN: every move is legal, and no result wrongs a player.
#pragma once

#include <cstdint>
#include <optional>

#include "adjudicator/check/outcome.h"
#include "adjudicator/formats/containers/text_stream.h"
#include "adjudicator/formats/game_reader.h"

namespace flagfall {

// An outcome for each game; false if the text is blank. Without a book, a result fails where the
// audit names a wronged player. A book is applied as it stands today, whatever the game's date.
bool CheckGames(TextStream& stream, std::optional<RuleBook> book, uint64_t max_nodes,
                const PieceLetters* letters, const OutcomeSink& sink);

}  // namespace flagfall
