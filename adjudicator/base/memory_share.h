// One thread's use of a MemoryPool, which lets work wait for the memory that other threads hold.
//
// Work first asks without waiting. If it is refused, it gives back all that it holds and starts
// again as the pool's one waiter. Nobody else waits while holding memory, so there is no deadlock.
#pragma once

#include <chrono>
#include <cstddef>
#include <thread>

#include "adjudicator/base/memory_pool.h"
#include "adjudicator/base/search_limits.h"

namespace flagfall {

class MemoryShare final : public MemoryPool {
 public:
  explicit MemoryShare(MemoryPool& pool) : MemoryPool(pool.capacity()), pool_(pool) {}
  ~MemoryShare() override { pool_.idle_ -= kept_; }

  bool Take(size_t bytes) override {
    const bool granted = waiting_within_ ? WaitFor(bytes) : pool_.Take(bytes);
    held_ += granted ? bytes : 0;
    was_refused_ |= !granted;
    return granted;
  }
  void Give(size_t bytes) override {
    pool_.Give(bytes);
    held_ -= bytes;
  }
  void NoteFailure() override { was_refused_ = true; }

  // Before each piece of work.
  void Begin() {
    was_refused_ = false;
    if (kept_ != 0) pool_.idle_ -= kept_;
    kept_ = 0;
  }
  // In its place, with nothing held: from now on memory is refused only if it would be on an idle
  // machine, or once `limits` interrupt the wait.
  void BeginAsWaiter(const SearchLimits& limits) {
    Begin();
    while (pool_.has_waiter_.exchange(true)) {
      if (!PauseWithin(limits)) return;
    }
    waiting_within_ = &limits;
  }
  // After each piece of work.
  void End() {
    if (waiting_within_ != nullptr) pool_.has_waiter_ = false;
    waiting_within_ = nullptr;
    if (held_ != 0 && capacity() != kUnlimited) pool_.idle_ += kept_ = held_;
  }
  // Whether the last piece of work lacked memory that it asked for.
  bool was_refused() const { return was_refused_; }

 private:
  // Polling is enough for waits as long as a search, and notices a deadline or a stop flag too.
  static bool PauseWithin(const SearchLimits& limits) {
    if (limits.IsInterrupted()) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(500));
    return true;
  }

  bool WaitFor(size_t bytes) {
    // The claim overdraws the pool, so whoever else asks is refused, and makes room.
    pool_.taken_ += bytes;
    while (pool_.taken() > pool_.capacity()) {
      if (held_ + bytes + pool_.idle_ > pool_.capacity() || !PauseWithin(*waiting_within_)) {
        pool_.Give(bytes);
        return false;
      }
    }
    return true;
  }

  MemoryPool& pool_;
  size_t held_ = 0;
  size_t kept_ = 0;  // Counted as idle.
  bool was_refused_ = false;
  const SearchLimits* waiting_within_ = nullptr;
};

}  // namespace flagfall
