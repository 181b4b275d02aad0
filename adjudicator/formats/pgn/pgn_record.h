// What a PGN game says about itself, in the dialects of Lichess, chess.com, cutechess, fastchess,
// TCEC, FICS and ChessBase.
#pragma once

#include "adjudicator/formats/game_fields.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/formats/pgn/pgn.h"

namespace flagfall {

// Fills in, from the tags and the movetext, the fields that are still empty.
void OfferTags(const PgnGame& game, GameFields& fields);

// The views are those of `game`, so the players' names keep their backslash escapes.
// `exports_moves` is as in GameFields.
GameRecord RecordOf(const PgnGame& game, bool exports_moves = false);

bool AnyGameHasMoves(std::string_view text);

}  // namespace flagfall
