// --memory, a limit for the whole process.
#pragma once

#include <cstdint>

#include "adjudicator/base/process_memory.h"
#include "adjudicator/cli/command.h"

namespace flagfall {

class MemoryArgument {
 public:
  void AddTo(Command& command) {
    command.Number("--memory", megabytes_, 16, 1 << 30,
                   "A limit in MB for the whole process (default: fitted to the cgroup or ulimit)");
  }

  // Call it before any thread starts. `threads` is the most that will run at once, and
  // `buffer_bytes` what the command needs for itself; searches share the rest.
  void Apply(int threads = 1, size_t buffer_bytes = 0) const {
    LimitProcessMemory({static_cast<size_t>(megabytes_) << 20, threads, buffer_bytes});
  }

 private:
  int64_t megabytes_ = 0;
};

}  // namespace flagfall
