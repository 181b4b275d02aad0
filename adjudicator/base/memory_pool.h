// An allowance of memory that the tables of several searches share.
#pragma once

#include <atomic>
#include <cstddef>
#include <limits>

namespace flagfall {

// It only counts bytes: a table asks before it grows, and gives back what it frees. Thread-safe.
class MemoryPool {
 public:
  static constexpr size_t kUnlimited = std::numeric_limits<size_t>::max();

  explicit MemoryPool(size_t capacity = kUnlimited) : capacity_(capacity) {}

  // The pool of every search that is not given another. `--memory` sets its capacity.
  static MemoryPool& OfProcess() {
    static MemoryPool pool;
    return pool;
  }

  size_t capacity() const { return capacity_; }
  void set_capacity(size_t bytes) { capacity_ = bytes; }
  size_t taken() const { return taken_; }

  [[nodiscard]] bool Take(size_t bytes) {
    if (taken_.fetch_add(bytes) + bytes <= capacity_) return true;
    Give(bytes);
    return false;
  }
  void Give(size_t bytes) { taken_ -= bytes; }

 private:
  std::atomic<size_t> capacity_;
  std::atomic<size_t> taken_ = 0;
};

}  // namespace flagfall
