// Between the core's types and the protocol's messages.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/board/position.h"
#include "adjudicator/prover/analysis.h"
#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

inline constexpr int kMaxRequestMoves = 10'000;

v1::Color ToProto(Color color);
v1::Rules ToProto(RuleBook book);
v1::Verdict ToProto(Verdict verdict);
v1::Reason ToProto(Reason reason);
// `pos` is the position that was analysed or ruled on, and `out` starts empty.
void ToProto(const Analysis& analysis, const Position& pos, Color winner, v1::Analysis& out);
void ToProto(const Ruling& ruling, const Position& pos, v1::Ruling& out);

// One line without its end, in protobuf's JSON mapping.
std::string ToJson(const google::protobuf::Message& message);

// Nothing if the value is unset or unknown.
std::optional<Color> FromProto(v1::Color color);
std::optional<RuleBook> FromProto(v1::Rules rules);

// Errors from here on start with the field at fault. They are kOutOfRange past a limit, and else
// kInvalidArgument.

// Replays the game into `history`, to which the result refers.
absl::StatusOr<GameState> ReadGame(const v1::Game& game, std::vector<Position>& history);

// What a request with `adjudicate` asks about its game. The rule book and the deadline are left to
// the caller.
absl::StatusOr<Incident> ReadIncident(const v1::Request& request, const GameState& game);

// The same for a request with `analyze`.
absl::StatusOr<Query> ReadQuery(const v1::Request& request);

}  // namespace flagfall
