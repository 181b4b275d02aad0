#include "adjudicator/base/memory_share.h"

#include <chrono>
#include <thread>

namespace flagfall {
namespace {

// Polling is enough for waits as long as a search, and notices a deadline or a stop flag too.
bool PauseWithin(const SearchLimits& limits) {
  if (limits.IsInterrupted()) return false;
  std::this_thread::sleep_for(std::chrono::microseconds(500));
  return true;
}

}  // namespace

bool MemoryShare::Take(size_t bytes) {
  const bool granted = waiting_within_ ? WaitFor(bytes) : pool_.Take(bytes);
  held_ += granted ? bytes : 0;
  was_refused_ |= !granted;
  return granted;
}

void MemoryShare::Give(size_t bytes) {
  pool_.Give(bytes);
  held_ -= bytes;
}

void MemoryShare::BeginAsWaiter(const SearchLimits& limits) {
  Begin();
  while (pool_.has_waiter_.exchange(true)) {
    if (!PauseWithin(limits)) return;
  }
  waiting_within_ = &limits;
}

bool MemoryShare::WaitFor(size_t bytes) {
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

}  // namespace flagfall
