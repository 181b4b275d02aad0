// A priority queue for small whole-number ranks: lowest first, and newest first among equals.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "adjudicator/prover/search/arena.h"

namespace flagfall {

template <typename T>
class BucketQueue {
 public:
  static constexpr int kRanks = 1024;

  // `capacity` bounds the pushes between resets.
  explicit BucketQueue(uint32_t capacity) : entries_(capacity) {}

  void Reset() {
    entries_.Reset();
    filled_ = {};
    filled_words_ = 0;
  }

  bool empty() const { return filled_words_ == 0; }
  uint32_t pushes() const { return entries_.size(); }
  // Must precede up to `count` pushes, beyond the first few thousand. As Arena::MakeRoom().
  [[nodiscard]] bool MakeRoom(uint32_t count, Budget& budget) {
    return entries_.MakeRoom(count, budget);
  }

  // Ranks out of range count as the nearest one in range.
  void Push(int rank, const T& item) {
    rank = std::clamp(rank, 0, kRanks - 1);
    uint64_t& word = filled_[rank / 64];
    const uint64_t bit = uint64_t{1} << (rank % 64);
    heads_[rank] = entries_.Add(item, word & bit ? heads_[rank] : kEnd);
    word |= bit;
    filled_words_ |= 1U << (rank / 64);
  }

  int LowestRank() const {
    const int word = std::countr_zero(filled_words_);
    return word * 64 + std::countr_zero(filled_[word]);
  }

  T Pop() {
    const int rank = LowestRank();
    const Entry& entry = entries_[heads_[rank]];
    heads_[rank] = entry.next;
    if (entry.next == kEnd) {
      uint64_t& word = filled_[rank / 64];
      word &= word - 1;
      if (!word) filled_words_ &= filled_words_ - 1;
    }
    return entry.item;
  }

 private:
  static constexpr uint32_t kEnd = ~uint32_t{0};

  struct Entry {
    T item;
    uint32_t next;
  };

  Arena<Entry> entries_;
  std::array<uint32_t, kRanks> heads_;  // Meaningful where `filled_` says so.
  std::array<uint64_t, kRanks / 64> filled_{};
  uint32_t filled_words_ = 0;
};

}  // namespace flagfall
