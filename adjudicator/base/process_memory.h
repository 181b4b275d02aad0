// Fits the searches of a whole process into a memory limit.
#pragma once

#include <cstddef>

namespace flagfall {

struct MemoryPlan {
  size_t limit_bytes = 0;   // 0 for whatever the system allows.
  int threads = 1;          // The most that run at once.
  size_t buffer_bytes = 0;  // What the program needs besides its searches.
};

// Gives MemoryPool::OfProcess() what is left of the lowest of the plan's limit, the cgroup's and
// the resource limits. Call it before any thread starts.
void LimitProcessMemory(const MemoryPlan& plan);

}  // namespace flagfall
