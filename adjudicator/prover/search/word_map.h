// A hash map from 64-bit words to 64-bit words, whose memory is counted and whose growth can fail.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/memory.h"

namespace flagfall {

// A key that is absent has the value 0, and a key that is present must be given another.
class WordMap {
 public:
  explicit WordMap(uint32_t capacity) : capacity_(capacity) {}

  // Must come before the first use.
  void Reset() {
    large_.reset();
    small_ = {};
    Use(small_.data(), small_.size());
    size_ = 0;
  }

  // As PositionTable::MakeRoom().
  bool MakeRoom(uint32_t count, Budget& budget) {
    return 2 * (size_ + count) <= mask_ + 1 || Grow(size_ + count, budget);
  }

  uint64_t Find(uint64_t key) const { return SlotOf(key).value; }

  // Needs room.
  uint64_t& operator[](uint64_t key) {
    Slot& slot = SlotOf(key);
    size_ += slot.value == 0;
    slot.key = key;
    return slot.value;
  }

 private:
  struct Slot {
    uint64_t key;
    uint64_t value;
  };

  Slot& SlotOf(uint64_t key) const {
    uint32_t place = key * 0x9e3779b97f4a7c15 >> shift_;
    while (slots_[place].value && slots_[place].key != key) place = (place + 1) & mask_;
    return slots_[place];
  }

  void Use(Slot* slots, uint32_t count) {
    slots_ = slots;
    mask_ = count - 1;
    shift_ = 64 - std::countr_zero(count);
  }

  bool Grow(uint32_t wanted, Budget& budget);

  std::array<Slot, 1024> small_;  // Not drawn from the pool.
  Block<Slot> large_;
  Slot* slots_ = nullptr;
  uint32_t mask_ = 0;
  int shift_ = 0;
  uint32_t size_ = 0;
  uint32_t capacity_;
};

}  // namespace flagfall
