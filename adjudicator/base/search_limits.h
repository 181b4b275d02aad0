// How far any search may go.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>

namespace flagfall {

// Budgets count nodes (positions visited), so that an answer is the same on every machine.
inline constexpr uint64_t kRulingNodes = 500'000;       // A few tenths of a second at most.
inline constexpr uint64_t kAnalysisNodes = 50'000'000;  // About 10 s.

struct SearchLimits {
  uint64_t max_nodes = kRulingNodes;
  // This many plies without a capture or a pawn move end the game. 0 ignores the counter, as
  // Crazyhouse always does.
  int move_limit = 0;
  // Safety nets: a search gives up well within a millisecond of either.
  std::optional<std::chrono::steady_clock::time_point> deadline = std::nullopt;
  const std::atomic<bool>* stop = nullptr;

  bool IsInterrupted() const {
    return (stop && stop->load(std::memory_order_relaxed)) ||
           (deadline && std::chrono::steady_clock::now() >= *deadline);
  }
};

}  // namespace flagfall
