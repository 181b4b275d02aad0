// A list that grows a chunk at a time, so that its items never move and it is never copied.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/memory.h"

namespace flagfall {

// The first chunk is not drawn from the pool, so that a small search is never starved by a large
// one on another thread.
template <typename T>
class Arena {
 public:
  // Large enough for malloc to hand a freed chunk back to the system.
  static constexpr uint32_t kChunkItems = std::bit_ceil((size_t{128} << 10) / sizeof(T));

  explicit Arena(uint32_t capacity) : capacity_(capacity) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() {
    if (!chunks_.empty()) std::allocator<T>().deallocate(chunks_[0], kChunkItems);
  }

  // Must come before the first use, and makes room for one chunk of items. Constant time.
  void Reset() {
    if (chunks_.empty()) [[unlikely]] {
      // So that growing allocates nothing but the chunks.
      chunks_.reserve(capacity_ / kChunkItems + 1);
      blocks_.reserve(capacity_ / kChunkItems);
      chunks_.push_back(std::allocator<T>().allocate(kChunkItems));
      allocated_ = std::min(kChunkItems, capacity_);
    }
    size_ = 0;
  }

  uint32_t size() const { return size_; }
  T& operator[](uint32_t index) { return chunks_[index / kChunkItems][index % kChunkItems]; }
  const T& operator[](uint32_t index) const {
    return chunks_[index / kChunkItems][index % kChunkItems];
  }

  // For `count` more items. False if that passes the capacity, or if memory has run out, which
  // uses up the budget.
  [[nodiscard]] bool MakeRoom(uint32_t count, Budget& budget) {
    return size_ + count <= allocated_ || Grow(size_ + count, budget);
  }

  // Needs room. Returns the index.
  template <typename... Fields>
  uint32_t Add(Fields&&... fields) {
    new (&(*this)[size_]) T{std::forward<Fields>(fields)...};
    return size_++;
  }

 private:
  [[gnu::noinline]] bool Grow(uint32_t wanted, Budget& budget) {
    if (wanted > capacity_) return false;
    while (allocated_ < wanted) {
      Block<T> block = budget.Allocate<T>(kChunkItems);
      if (!block) return false;
      chunks_.push_back(block.get());
      blocks_.push_back(std::move(block));
      allocated_ = std::min(allocated_ + kChunkItems, capacity_);
    }
    return true;
  }

  std::vector<T*> chunks_;
  std::vector<Block<T>> blocks_;  // Owns every chunk but the first.
  uint32_t size_ = 0;
  uint32_t allocated_ = 0;
  uint32_t capacity_;
};

}  // namespace flagfall
