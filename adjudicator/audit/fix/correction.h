// Rewrites the result of one PGN game, and nothing else.
#pragma once

#include <string>

#include "adjudicator/formats/pgn/pgn.h"
#include "adjudicator/report/finding.h"

namespace flagfall {

// The game's text with the finding's correct result, a comment that says why, and no tag or closing
// comment that claims the old one. The audit reads it as the same game with the same ending.
std::string CorrectedGame(const PgnGame& game, const Finding& finding);

// As in that comment: "Black could never have won: Black has only a king. White ran out of time."
std::string ReasonForCorrection(const Finding& finding);

}  // namespace flagfall
