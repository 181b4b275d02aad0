// The step from a set-up that somebody wrote down to a position that the rest may trust.
#pragma once

#include "absl/status/statusor.h"
#include "adjudicator/board/position.h"

namespace flagfall {

// Composed positions that no game reaches are welcome. Only these are refused.
enum class SetupFault : uint8_t { kNone, kKings, kMisplacedPawn, kOpponentInCheck };

// Looks at the men and the turn only, and is cheap enough for generators.
SetupFault FindSetupFault(const Position& setup);

// Refuses a set-up with a fault. Castling and en passant rights that the men on the board do not
// bear out are dropped, as Lichess drops them.
absl::StatusOr<Position> Validate(Position setup);

}  // namespace flagfall
