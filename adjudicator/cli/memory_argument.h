// --memory, a limit for the whole process.
#pragma once

#include <cstdint>

#include "adjudicator/cli/command.h"

namespace flagfall {

class MemoryArgument {
 public:
  void AddTo(Command& command);
  // Call it before any thread starts. `threads` is the most that will run at once, and
  // `buffer_bytes` what the command needs for itself; searches share the rest.
  void Apply(int threads = 1, size_t buffer_bytes = 0) const;

 private:
  int64_t megabytes_ = 0;
};

}  // namespace flagfall
