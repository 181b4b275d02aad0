// How fast a game was played, in Lichess's classes.
#pragma once

#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"

namespace flagfall {

enum class Speed : uint8_t {
  kUnknown,
  kUltraBullet,
  kBullet,
  kBlitz,
  kRapid,
  kClassical,
  kCorrespondence,
};

// Lichess's API key, such as "ultraBullet"; empty for kUnknown.
std::string_view SpeedKey(Speed speed);
// Takes the keys in any case, and chess.com's "daily". The error lists them.
absl::StatusOr<Speed> ParseSpeed(std::string_view name);
// The same without the error: kUnknown for any other name.
Speed SpeedNamed(std::string_view name);

// By the time for 40 moves, from a PGN TimeControl: "300+2", "40/7200:3600", "1/86400" or
// "3 days per move".
Speed SpeedOfTimeControl(std::string_view time_control);

}  // namespace flagfall
