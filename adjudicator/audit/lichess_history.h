// Lichess's rule for a timeout or resignation, as it stood on the day of the game.
#pragma once

#include <cstdint>

#include "adjudicator/archive/game_record.h"
#include "adjudicator/board/position.h"

namespace flagfall {

enum class RuleCheck : uint8_t { kUnknown, kFollowed, kBroken };

// Whether the record's result is one that Lichess could have given in `pos`, where `winner` is the
// side that won or, in a draw, was denied the win. Near a change of rule either rule will do. It
// is unknown where the rule is not on record, or where a claim against a player who left, which
// PGN does not tell from a flag, would explain the result.
RuleCheck CheckLichessRule(const GameRecord& record, const Position& pos, Color winner);

}  // namespace flagfall
