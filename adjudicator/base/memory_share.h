// One thread's use of a MemoryPool, which lets work wait for the memory that other threads hold.
//
// Work first asks without waiting. If it is refused, it gives back all that it holds and starts
// again as the pool's one waiter. Nobody else waits while holding memory, so there is no deadlock.
#pragma once

#include <cstddef>

#include "adjudicator/base/memory_pool.h"
#include "adjudicator/base/search_limits.h"

namespace flagfall {

class MemoryShare final : public MemoryPool {
 public:
  explicit MemoryShare(MemoryPool& pool) : MemoryPool(pool.capacity()), pool_(pool) {}
  ~MemoryShare() override { pool_.idle_ -= kept_; }

  bool Take(size_t bytes) override;
  void Give(size_t bytes) override;
  void NoteFailure() override { was_refused_ = true; }

  // Before each piece of work.
  void Begin() {
    was_refused_ = false;
    if (kept_ != 0) pool_.idle_ -= kept_;
    kept_ = 0;
  }
  // In its place, with nothing held: from now on memory is refused only if it would be on an idle
  // machine, or once `limits` interrupt the wait.
  void BeginAsWaiter(const SearchLimits& limits);
  // After each piece of work.
  void End() {
    if (waiting_within_ != nullptr) pool_.has_waiter_ = false;
    waiting_within_ = nullptr;
    if (held_ != 0 && capacity() != kUnlimited) pool_.idle_ += kept_ = held_;
  }
  // Whether the last piece of work lacked memory that it asked for.
  bool was_refused() const { return was_refused_; }

 private:
  bool WaitFor(size_t bytes);

  MemoryPool& pool_;
  size_t held_ = 0;
  size_t kept_ = 0;  // Counted as idle.
  bool was_refused_ = false;
  const SearchLimits* waiting_within_ = nullptr;
};

}  // namespace flagfall
