#include "adjudicator/base/process_memory.h"

#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "adjudicator/base/memory_pool.h"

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

std::optional<size_t> AddressLimit() {
  rlimit space{RLIM_INFINITY, RLIM_INFINITY};
  rlimit data = space;
  getrlimit(RLIMIT_AS, &space);
  getrlimit(RLIMIT_DATA, &data);
  const rlim_t lowest = std::min(space.rlim_cur, data.rlim_cur);
  return lowest == RLIM_INFINITY ? std::nullopt : std::optional<size_t>(lowest);
}

// Left alone, glibc reserves 8 MB of stack and 64 MB of heap for each thread.
void SpareAddresses() {
  mallopt(M_ARENA_MAX, 1);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

}  // namespace

std::optional<size_t> CgroupMemoryLimit(const std::string& membership_file,
                                        const std::string& mount) {
  std::optional<size_t> lowest;
  std::ifstream memberships(membership_file);
  for (std::string line; std::getline(memberships, line);) {
    // "number:controllers:path", with no controllers in version 2.
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3) continue;
    const bool unified = fields[1].empty();
    if (!unified && !absl::StrContains(fields[1], "memory")) continue;
    for (std::filesystem::path group = fields[2];; group = group.parent_path()) {
      std::ifstream file(unified ? mount + group.string() + "/memory.max"
                                 : mount + "/memory" + group.string() + "/memory.limit_in_bytes");
      if (size_t limit = 0; file >> limit) lowest = std::min(lowest.value_or(limit), limit);
      if (!group.has_relative_path()) break;
    }
  }
  return lowest;
}

void LimitProcessMemory(const MemoryPlan& plan) {
  const size_t resident = kResidentBase + plan.threads * kResidentPerThread + plan.buffer_bytes;
  size_t capacity = MemoryPool::kUnlimited;
  if (plan.limit_bytes != 0) capacity = WhatIsLeft(plan.limit_bytes, resident);
  if (const std::optional<size_t> limit = CgroupMemoryLimit()) {
    // The group may hold other processes too, and passing its limit kills one of them.
    capacity = std::min(capacity, WhatIsLeft(*limit / 4 * 3, resident));
  }
  if (const std::optional<size_t> limit = AddressLimit()) {
    SpareAddresses();
    capacity =
        std::min(capacity, WhatIsLeft(*limit, kMappedBase + plan.threads * kStackBytes + resident));
  }
  // Else glibc raises this threshold as it goes, and keeps freed tables in each thread's heap.
  if (capacity != MemoryPool::kUnlimited) mallopt(M_MMAP_THRESHOLD, 128 << 10);
  MemoryPool::OfProcess().set_capacity(capacity);
}

}  // namespace flagfall
