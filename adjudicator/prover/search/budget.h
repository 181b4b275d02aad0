// What one query may spend.
#pragma once

#include <chrono>
#include <cstdint>

#include "adjudicator/prover/analysis.h"

namespace flagfall {

// The budget only ever stops a search and never steers it, so a larger one gives the same answer
// wherever a smaller one gives any.
class Budget {
 public:
  explicit Budget(const Query& query) : query_(query) {}

  void Spend(uint64_t nodes = 1) { spent_ += nodes; }
  uint64_t spent() const { return spent_; }
  bool interrupted() const { return interrupted_; }

  bool IsUsedUp() {
    if (spent_ >= next_look_) {
      next_look_ = spent_ + kNodesBetweenLooks;
      LookAtClock();
    }
    return interrupted_ || spent_ >= query_.max_nodes;
  }

  // For long steps that visit no nodes. Returns whether to give up.
  bool LookAtClock() {
    interrupted_ = interrupted_ || (query_.stop && query_.stop->load(std::memory_order_relaxed)) ||
                   (query_.deadline && std::chrono::steady_clock::now() >= *query_.deadline);
    return interrupted_;
  }

 private:
  static constexpr uint64_t kNodesBetweenLooks = 256;

  const Query& query_;
  uint64_t spent_ = 0;
  uint64_t next_look_ = 0;
  bool interrupted_ = false;
};

}  // namespace flagfall
