// The game clock, read as Lichess reads it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "adjudicator/board/types.h"

namespace flagfall {

inline constexpr int32_t kMaxGraceCentis = 200;

struct Clock {
  std::array<int32_t, 2> centis{};  // By colour: what was left when this turn began.
  int32_t elapsed_centis = 0;       // Spent on this turn. Not negative.
  int32_t grace_centis = 0;         // The mover's lag quota. Not negative.
};

// Zero or less once the flag has fallen. Only the clock of `turn` is running.
constexpr int64_t CentisLeft(const Clock& clock, Color player, Color turn) {
  const int64_t grace = std::min(clock.grace_centis, kMaxGraceCentis);
  const int64_t spent = player == turn ? std::max<int64_t>(0, clock.elapsed_centis - grace) : 0;
  return clock.centis[player] - spent;
}

}  // namespace flagfall
