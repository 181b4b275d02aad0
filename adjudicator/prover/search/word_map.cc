#include "adjudicator/prover/search/word_map.h"

#include <algorithm>
#include <span>

namespace flagfall {

// Works in slices, since growing a large table takes longer than a deadline can wait.
bool WordMap::Grow(uint32_t wanted, Budget& budget) {
  if (wanted > capacity_) return false;
  const uint32_t slice = small_.size();
  const uint32_t count = 2 * std::bit_ceil(wanted);
  Block<Slot> larger = budget.Allocate<Slot>(count);
  if (!larger) return false;
  for (uint32_t start = 0; start < count; start += slice) {
    if (budget.LookAtClock()) return false;
    std::fill_n(&larger[start], slice, Slot{});
  }
  const std::span<const Slot> old(slots_, mask_ + 1);
  large_.swap(larger);
  Use(large_.get(), count);
  for (uint32_t start = 0; start < old.size(); start += slice) {
    if (budget.LookAtClock()) return false;
    for (const Slot& slot : old.subspan(start, slice)) {
      if (slot.value) SlotOf(slot.key) = slot;
    }
  }
  return true;
}

}  // namespace flagfall
