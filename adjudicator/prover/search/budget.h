// What one query may spend: nodes, time and memory.
#pragma once

#include <cstdint>

#include "adjudicator/base/search_limits.h"
#include "adjudicator/prover/analysis.h"
#include "adjudicator/prover/search/memory.h"

namespace flagfall {

// A search never chooses its moves by what is left, so a larger budget gives the same answer
// wherever a smaller one gives any.
class Budget {
 public:
  explicit Budget(const SearchLimits& limits, MemoryAccount& memory = MemoryAccount::OfThread())
      : limits_(limits), memory_(memory) {}

  void Spend(uint64_t nodes = 1) { spent_ += nodes; }
  uint64_t spent() const { return spent_; }

  bool IsUsedUp() {
    if (spent_ >= next_look_) {
      next_look_ = spent_ + kNodesBetweenLooks;
      LookAtClock();
    }
    return IsCutShort() || spent_ >= limits_.max_nodes;
  }

  // For long steps that visit no nodes. Returns whether to give up.
  bool LookAtClock() {
    if (!IsCutShort() && limits_.IsInterrupted()) shortage_ = Undetermined::kInterrupted;
    return IsCutShort();
  }

  // Null if there is no memory for it, and then the budget is used up.
  template <typename T>
  Block<T> Allocate(size_t count) {
    Block<T> block = flagfall::Allocate<T>(count, memory_);
    if (!block) shortage_ = Undetermined::kOutOfMemory;
    return block;
  }

  // By time or memory.
  bool IsCutShort() const { return shortage_ != Undetermined::kOutOfNodes; }
  // What ran out, once the budget is used up.
  Undetermined shortage() const { return shortage_; }

 private:
  static constexpr uint64_t kNodesBetweenLooks = 256;

  const SearchLimits& limits_;
  MemoryAccount& memory_;
  uint64_t spent_ = 0;
  uint64_t next_look_ = 0;
  Undetermined shortage_ = Undetermined::kOutOfNodes;
};

}  // namespace flagfall
