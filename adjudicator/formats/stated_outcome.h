// The result in the many ways in which a table or an object states it.
#pragma once

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "adjudicator/formats/game_fields.h"

namespace flagfall {

struct StatedOutcome {
  GameResult result = GameResult::kUnknown;
  std::optional<Color> player = std::nullopt;  // Who flagged, if a draw says so.
  std::string_view ending = {};                // If the same words say how the game ended.
};

// An error if two values disagree, or if one is not understood and no other states the result.
absl::StatusOr<StatedOutcome> OutcomeOf(const GameFields& fields);

}  // namespace flagfall
