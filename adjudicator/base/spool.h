// Records that wait on disk, so that memory does not grow with them.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "adjudicator/base/descriptor.h"

namespace flagfall {

// A file in TMPDIR that is gone when it is closed.
absl::Status OpenNamelessFile(Descriptor& file);

// A few records never leave memory. The first failure sticks.
class Spool {
 public:
  const absl::Status& Add(std::string_view record);
  // In the order in which they were added. It may be called again.
  absl::Status Visit(const std::function<void(std::string_view record)>& visit) const;

 private:
  Descriptor file_;
  uint64_t file_bytes_ = 0;
  std::string buffer_;  // What follows the file. Each record has its length before it.
  absl::Status status_;
};

}  // namespace flagfall
