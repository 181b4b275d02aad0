// Lichess's rule for a timeout or resignation, as it stood on the day of the game.
#pragma once

#include <cstdint>

#include "adjudicator/board/position.h"

namespace flagfall {

enum class RuleCheck : uint8_t { kUnknown, kFollowed, kBroken };

struct PastGame {
  // Lichess's PGN says "Time forfeit" both for a flag and for a claim against a player who left.
  enum End : uint8_t { kFlag, kFlagOrLeft, kLeft, kResignation };

  // When it began. A part that is not known is 0.
  int year = 0;
  int month = 0;
  int day = 0;
  bool correspondence = false;  // It may have ended long after that.
  End ending = kFlag;
  bool drawn = false;
};

// Whether the game's result is one that Lichess could have given in `pos`, where `winner` is the
// side that won or, in a draw, was denied the win. Near a change of rule either rule will do. It
// is unknown where the rule is not on record, or where a claim against a player who left, which
// PGN does not tell from a flag, would explain the result.
RuleCheck CheckLichessRule(const PastGame& game, const Position& pos, Color winner);

}  // namespace flagfall
