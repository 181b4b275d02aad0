// The file behind --log. Several daemons may append to the same one.
#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "adjudicator/base/descriptor.h"

namespace flagfall {

class RulingLog {
 public:
  absl::Status Open(const std::string& path);

  // Whole lines. Rulings matter more than their log, so a failure is only reported: by the result,
  // and the first time on stderr.
  bool Append(std::string_view lines);

 private:
  bool EndsInsideALine() const;

  std::string path_;
  Descriptor file_;
  std::mutex mutex_;
  bool may_be_torn_ = true;  // By a crash or a full disk.
  bool has_failed_ = false;
};

}  // namespace flagfall
