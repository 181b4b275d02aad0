// The clock behind deadlines and latencies.
#pragma once

#include <chrono>

namespace flagfall {

using TimePoint = std::chrono::steady_clock::time_point;
inline constexpr TimePoint kEndOfTime = TimePoint::max();
inline TimePoint Now() { return std::chrono::steady_clock::now(); }

}  // namespace flagfall
