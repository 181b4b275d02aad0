// Where responses leave: they are logged, counted, and then written to the host.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "adjudicator/daemon/reporting/ruling_log.h"
#include "adjudicator/daemon/reporting/statistics.h"
#include "adjudicator/daemon/transport/host_connection.h"

namespace flagfall {

// Responses that one thread has gathered, to be sent in one write.
struct Replies {
  std::string frames;
  std::string log_lines;
  std::vector<Tally> tallies;

  void Append(const Replies& more) {
    frames += more.frames;
    log_lines += more.log_lines;
    tallies.insert(tallies.end(), more.tallies.begin(), more.tallies.end());
  }
};

// Thread-safe. There is no queue: a caller that does not read holds up whoever sends.
class Outbox {
 public:
  // `log_file` is open, or null.
  Outbox(HostConnection& host, const std::shared_ptr<LogFile>& log_file,
         const std::shared_ptr<SharedStatistics>& statistics);

  // Leaves `replies` empty. Ends the process if nobody is left to read.
  void Send(Replies& replies);

  void ReopenLog() {
    if (log_) log_->Reopen();
  }
  const SharedStatistics& statistics() const { return statistics_; }

 private:
  HostConnection& host_;
  std::optional<RulingLog> log_;
  SharedStatistics& statistics_;
  std::mutex write_mutex_;
};

}  // namespace flagfall
