#include "adjudicator/base/process_memory.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "adjudicator/base/memory_pool.h"
#include "adjudicator/base/process.h"

namespace flagfall {
namespace {

constexpr size_t kMegabyte = 1 << 20;
// The program itself, and what each thread uses outside the pool.
constexpr size_t kResidentBase = 8 * kMegabyte;
constexpr size_t kResidentPerThread = 2 * kMegabyte;
// A resource limit counts addresses, used or not.
constexpr size_t kMappedBase = 32 * kMegabyte;
constexpr size_t kStackBytes = 2 * kMegabyte;
// Enough for the positions of real games, however low the limit.
constexpr size_t kLeastForSearches = 4 * kMegabyte;

size_t WhatIsLeft(size_t limit, size_t needed) {
  return std::max(limit, needed + kLeastForSearches) - needed;
}

// The lowest limit on the process's control group and those above it, in version 1 or 2.
std::optional<size_t> CgroupMemoryLimit() {
  std::optional<size_t> lowest;
  std::ifstream memberships("/proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    // "number:controllers:path", with no controllers in version 2.
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3) continue;
    const bool unified = fields[1].empty();
    if (!unified && !absl::StrContains(fields[1], "memory")) continue;
    for (std::filesystem::path group = fields[2];; group = group.parent_path()) {
      std::ifstream file(unified
                             ? "/sys/fs/cgroup" + group.string() + "/memory.max"
                             : "/sys/fs/cgroup/memory" + group.string() + "/memory.limit_in_bytes");
      if (size_t limit = 0; file >> limit) lowest = std::min(lowest.value_or(limit), limit);
      if (!group.has_relative_path()) break;
    }
  }
  return lowest;
}

}  // namespace

void LimitProcessMemory(const MemoryPlan& plan) {
  const size_t resident = kResidentBase + plan.threads * kResidentPerThread + plan.buffer_bytes;
  size_t capacity = MemoryPool::kUnlimited;
  if (plan.limit_bytes != 0) capacity = WhatIsLeft(plan.limit_bytes, resident);
  if (const std::optional<size_t> limit = CgroupMemoryLimit()) {
    // The group may hold other processes too, and passing its limit kills one of them.
    capacity = std::min(capacity, WhatIsLeft(*limit / 4 * 3, resident));
  }
  if (const std::optional<size_t> limit = FitAddressLimit(kStackBytes)) {
    capacity =
        std::min(capacity, WhatIsLeft(*limit, kMappedBase + plan.threads * kStackBytes + resident));
  }
  if (capacity != MemoryPool::kUnlimited) ReturnFreedMemory();
  MemoryPool::OfProcess().set_capacity(capacity);
}

}  // namespace flagfall
