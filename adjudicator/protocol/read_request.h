// Checks a request and turns it into the core's types.
#pragma once

#include "absl/status/statusor.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/rules/incident.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

// Errors from here on start with the field at fault. They are kOutOfRange past a limit,
// kUnimplemented for an unknown variant, and else kInvalidArgument.

// Replays the game into `played`, to which the result refers.
absl::StatusOr<GameState> ReadGame(const v1::Game& game, PlayedMoves& played);

// The move limit that is asked for is added to `limits`. The rule book is left to the caller.
absl::StatusOr<Incident> ReadIncident(const v1::Adjudicate& asked, const GameState& game,
                                      SearchLimits limits);
absl::StatusOr<Query> ReadQuery(const v1::Analyze& asked, SearchLimits limits);

}  // namespace flagfall
