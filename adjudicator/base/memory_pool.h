// An allowance of memory that the tables of several searches share.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <limits>

namespace flagfall {

// It only counts bytes: a table asks before it grows, and gives back what it frees. Thread-safe.
class MemoryPool {
 public:
  static constexpr size_t kUnlimited = std::numeric_limits<size_t>::max();

  explicit MemoryPool(size_t capacity = kUnlimited) : capacity_(capacity) {}
  virtual ~MemoryPool() = default;

  // The pool of every search that is not given another. `--memory` sets its capacity.
  static MemoryPool& OfProcess() {
    static MemoryPool pool;
    return pool;
  }

  size_t capacity() const { return capacity_; }
  void set_capacity(size_t bytes) { capacity_ = bytes; }
  size_t taken() const { return taken_; }

  [[nodiscard]] virtual bool Take(size_t bytes) {
    if (taken_.fetch_add(bytes) + bytes <= capacity_) return true;
    taken_ -= bytes;
    return false;
  }
  virtual void Give(size_t bytes) { taken_ -= bytes; }
  // For what is held for long, so that no search waits for it. Some is left for them.
  [[nodiscard]] bool Reserve(size_t bytes) {
    if (capacity_ == kUnlimited) return true;
    if (bytes > capacity_ - std::min<size_t>(capacity_ / 2, 16 << 20)) return false;
    capacity_ -= bytes;
    return true;
  }
  void Unreserve(size_t bytes) { capacity_ += capacity_ == kUnlimited ? 0 : bytes; }
  // The pool allowed it, but the system had no memory to give.
  virtual void NoteFailure() {}

 private:
  friend class MemoryShare;

  std::atomic<size_t> capacity_;
  std::atomic<size_t> taken_ = 0;
  std::atomic<size_t> idle_ = 0;  // What resting shares keep of `taken_`.
  std::atomic<bool> has_waiter_ = false;
};

}  // namespace flagfall
