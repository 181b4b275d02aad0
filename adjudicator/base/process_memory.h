// Fits the searches of a whole process into a memory limit.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace flagfall {

struct MemoryPlan {
  size_t limit_bytes = 0;   // 0 for whatever the system allows.
  int threads = 1;          // The most that run at once.
  size_t buffer_bytes = 0;  // What the program needs besides its searches.
};

// Gives MemoryPool::OfProcess() what is left of the lowest of the plan's limit, the cgroup's and
// the resource limits. Call it before any thread starts.
void LimitProcessMemory(const MemoryPlan& plan);

// The lowest limit on the process's control group and those above it, in version 1 or 2.
std::optional<size_t> CgroupMemoryLimit(const std::string& membership_file = "/proc/self/cgroup",
                                        const std::string& mount = "/sys/fs/cgroup");

}  // namespace flagfall
