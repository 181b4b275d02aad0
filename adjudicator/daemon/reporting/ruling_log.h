// Writes the log without ever holding the rulings up for long: they matter more than their log.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <string_view>

#include "adjudicator/daemon/reporting/log_file.h"
#include "adjudicator/daemon/reporting/statistics.h"
#include "adjudicator/daemon/threads.h"

namespace flagfall {

// Thread-safe. A thread of its own does the writing, since a write to a hung disk cannot be broken
// off. While that thread is behind, nobody waits for it, and lines are kept up to a limit.
class RulingLog {
 public:
  static constexpr size_t kMaxBacklogBytes = 2 << 20;
  // More than LogFile's, so that what a pipe refuses is counted before the response goes out.
  static constexpr std::chrono::milliseconds kLongestWait{500};

  // `file` is open. Lines that will never be written are counted, and warnings go to stderr.
  RulingLog(std::shared_ptr<LogFile> file, std::shared_ptr<SharedStatistics> statistics);
  ~RulingLog();

  // Whole lines. Returns once they are written or lost, or after kLongestWait.
  void Append(std::string_view lines);
  // Lines appended from now on go to whichever file then has the log's name.
  void Reopen();

 private:
  struct Backlog;

  std::shared_ptr<Backlog> backlog_;
  FileThread writer_;
};

}  // namespace flagfall
