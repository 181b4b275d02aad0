// Where responses leave: they are logged, counted, and then written.
#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "adjudicator/daemon/reporting/ruling_log.h"
#include "adjudicator/daemon/reporting/statistics.h"

namespace flagfall {

// Responses that one thread has gathered, to be sent in one write.
struct Replies {
  std::string frames;
  std::string log_lines;
  std::vector<Tally> tallies;

  void Append(const Replies& more);
};

// Thread-safe. There is no queue: a caller that does not read holds up whoever sends.
class Outbox {
 public:
  // `write` is given whole frames, by one thread at a time. `log` may be null.
  Outbox(std::function<void(std::string_view)> write, RulingLog* log, SharedStatistics& statistics);

  // Leaves `replies` empty.
  void Send(Replies& replies);

  Statistics statistics() const { return statistics_.Snapshot(); }

 private:
  std::mutex write_mutex_;
  std::function<void(std::string_view)> write_;
  RulingLog* log_;
  SharedStatistics& statistics_;
};

}  // namespace flagfall
