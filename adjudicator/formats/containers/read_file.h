// Reading a file that fits in memory.
#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace flagfall {

// The whole text as UTF-8 with "\n" line ends and no byte order mark, as TextStream reads it. A
// text of more than `most_bytes` is refused. Messages do not repeat the path.
absl::StatusOr<std::string> ReadTextFile(const std::string& path, size_t most_bytes = 1 << 30);

}  // namespace flagfall
