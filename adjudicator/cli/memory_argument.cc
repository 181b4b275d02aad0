#include "adjudicator/cli/memory_argument.h"

#include "adjudicator/base/process_memory.h"

namespace flagfall {

void MemoryArgument::AddTo(Command& command) {
  command.Number("--memory", megabytes_, 16, 1 << 30,
                 "A limit in MB for the whole process (default: fitted to the cgroup or ulimit)");
}

void MemoryArgument::Apply(int threads, size_t buffer_bytes) const {
  LimitProcessMemory({static_cast<size_t>(megabytes_) << 20, threads, buffer_bytes});
}

}  // namespace flagfall
