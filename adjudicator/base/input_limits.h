// Past one of these, a request or a game is refused, and the rest carry on.
#pragma once

#include <cstddef>

namespace flagfall {

inline constexpr size_t kMostRequestBytes = 1 << 20;
inline constexpr size_t kMostRecordBytes = 16 << 20;
inline constexpr size_t kMostHalfMoves = 10'000;
inline constexpr size_t kMostNesting = 1'000;

}  // namespace flagfall
