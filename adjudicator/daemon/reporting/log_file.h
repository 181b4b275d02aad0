// The file or pipe behind --log. Several daemons may append to the same one.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "adjudicator/base/descriptor.h"
#include "adjudicator/daemon/steady_time.h"

namespace flagfall {

// It bounds the wait for a pipe. Nothing can bound the wait for a disk: see RulingLog.
class LogFile {
 public:
  static constexpr std::chrono::milliseconds kLongestWait{200};

  explicit LogFile(std::string path, bool force = false) : path_(std::move(path)), force_(force) {}
  virtual ~LogFile() = default;

  // After a failure, the file that was open before stays in use. A FIFO needs no reader yet.
  absl::Status Open();
  bool IsStandardOutput() const;

  // Takes whole lines off the front of `lines`. Those that are left after a failure are lost.
  // Tests put a hung disk in its place.
  virtual absl::Status Append(std::string_view& lines) {
    return is_regular_ ? AppendToFile(lines) : AppendToPipe(lines);
  }

  const std::string& path() const { return path_; }

 private:
  absl::Status AppendToFile(std::string_view& lines);
  absl::Status AppendToPipe(std::string_view& lines);
  // Takes what it writes off the front of `bytes`.
  absl::Status WriteBefore(TimePoint deadline, std::string_view& bytes);
  bool EndsInsideALine() const;

  const std::string path_;
  const bool force_;
  Descriptor file_;
  bool is_regular_ = false;
  bool may_be_torn_ = true;  // A file, by a crash or a full disk.
  std::string unfinished_;   // The rest of a line of which a pipe took only a part.
  TimePoint next_wait_;      // A pipe that has blocked is not waited for again until then.
};

}  // namespace flagfall
