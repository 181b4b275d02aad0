#include "adjudicator/prover/search/position_table.h"

#include <algorithm>

namespace flagfall {

// Works in slices, since growing a large table takes longer than a deadline can wait.
bool PositionTable::Grow(uint32_t wanted, Budget& budget) {
  constexpr uint32_t kSlice = 1 << 13;
  const uint32_t slots = 2 * std::bit_ceil(wanted);
  if (slots > small_slots_.size()) {
    if (slots > large_count_) {
      // The nodes keep their hashes, so the old slots can go first.
      slots_ = small_slots_.data();
      mask_ = kFirstSlots - 1;
      large_slots_.reset();
      large_slots_ = budget.Allocate<Slot>(slots);
      large_count_ = large_slots_ ? slots : 0;
      if (!large_slots_) return false;
    }
    slots_ = large_slots_.get();
  }
  for (uint32_t start = 0; start < slots; start += kSlice) {
    if (start > 0 && budget.LookAtClock()) return false;
    std::memset(&slots_[start], 0, std::min(kSlice, slots) * sizeof(Slot));
  }
  mask_ = slots - 1;
  // Newest first: of two copies of a position, the one with the lower clock must be met first.
  for (uint32_t number = size(); number > 0; --number) {
    if (number % kSlice == 0 && budget.LookAtClock()) return false;
    const uint32_t hash = nodes_[number - 1].hash;
    uint32_t place = hash & mask_;
    while (slots_[place].number) place = (place + 1) & mask_;
    slots_[place] = {hash, number};
  }
  return true;
}

}  // namespace flagfall
