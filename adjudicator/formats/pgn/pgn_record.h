// What a PGN game says about itself, in the dialects of Lichess, chess.com, cutechess, fastchess,
// TCEC, FICS and ChessBase.
#pragma once

#include "adjudicator/formats/game_record.h"
#include "adjudicator/formats/pgn/pgn.h"

namespace flagfall {

// By the Termination tag or, where that does not say, the closing comment. Much cheaper than
// RecordOf(), which alone tells a flag from a player who left.
Termination TerminationOf(const PgnGame& game);

// The views are those of `game`, so the players' names keep their backslash escapes.
GameRecord RecordOf(const PgnGame& game);

}  // namespace flagfall
