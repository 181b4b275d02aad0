// Where responses leave: they are logged, counted, and then written to the host.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "adjudicator/base/host.h"
#include "adjudicator/daemon/reporting/ruling_log.h"
#include "adjudicator/daemon/reporting/statistics.h"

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
  Outbox(Host& host, const std::shared_ptr<LogFile>& log_file,
         const std::shared_ptr<SharedStatistics>& statistics)
      : host_(host), statistics_(*statistics) {
    if (log_file) log_.emplace(log_file, statistics);
  }

  // Leaves `replies` empty. Ends the process if nobody is left to read.
  void Send(Replies& replies);

  // Until Host::Finish(), looks out for a signal to stop, however busy the other threads are. Ends
  // the process if the host has gone, or if after a signal nothing is read.
  void Watch(const std::function<void()>& on_stop_signal);

  void ReopenLog() {
    if (log_) log_->Reopen();
  }
  const SharedStatistics& statistics() const { return statistics_; }

 private:
  Host& host_;
  std::optional<RulingLog> log_;
  SharedStatistics& statistics_;
  std::mutex write_mutex_;
  std::atomic<uint64_t> writes_ = 0;
  std::atomic<bool> is_writing_ = false;
};

}  // namespace flagfall
