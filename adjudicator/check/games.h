// Checks PGN: every move is legal, and no result wrongs a player.
#pragma once

#include "adjudicator/check/fixtures.h"
#include "adjudicator/formats/containers/text_stream.h"

namespace flagfall {

// An outcome for each game; false if the text is blank. Without a book, a result fails where the
// audit names a wronged player. A book is applied as it stands today, whatever the game's date.
bool CheckGames(TextStream& stream, const FixtureOptions& options, const OutcomeSink& sink);

}  // namespace flagfall
