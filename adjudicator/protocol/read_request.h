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

// What a request with `adjudicate` asks about its game. The rule book and the deadline are left to
// the caller.
absl::StatusOr<Incident> ReadIncident(const v1::Request& request, const GameState& game);

// The same for a request with `analyze`.
absl::StatusOr<Query> ReadQuery(const v1::Request& request);

}  // namespace flagfall
