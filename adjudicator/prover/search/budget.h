// What one query may spend.
#pragma once

#include <cstdint>

#include "adjudicator/base/search_limits.h"

namespace flagfall {

// The budget only ever stops a search and never steers it, so a larger one gives the same answer
// wherever a smaller one gives any.
class Budget {
 public:
  explicit Budget(const SearchLimits& limits) : limits_(limits) {}

  void Spend(uint64_t nodes = 1) { spent_ += nodes; }
  uint64_t spent() const { return spent_; }
  bool interrupted() const { return interrupted_; }

  bool IsUsedUp() {
    if (spent_ >= next_look_) {
      next_look_ = spent_ + kNodesBetweenLooks;
      LookAtClock();
    }
    return interrupted_ || spent_ >= limits_.max_nodes;
  }

  // For long steps that visit no nodes. Returns whether to give up.
  bool LookAtClock() {
    interrupted_ = interrupted_ || limits_.IsInterrupted();
    return interrupted_;
  }

 private:
  static constexpr uint64_t kNodesBetweenLooks = 256;

  const SearchLimits& limits_;
  uint64_t spent_ = 0;
  uint64_t next_look_ = 0;
  bool interrupted_ = false;
};

}  // namespace flagfall
