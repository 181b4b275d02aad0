#include "adjudicator/daemon/transport/outbox.h"

namespace flagfall {

Outbox::Outbox(HostConnection& host, const std::shared_ptr<LogFile>& log_file,
               const std::shared_ptr<SharedStatistics>& statistics)
    : host_(host), statistics_(*statistics) {
  if (log_file) log_.emplace(log_file, statistics);
}

void Outbox::Send(Replies& replies) {
  if (replies.frames.empty()) return;
  // First the log, so that no ruling is acted on that a crash could leave unrecorded.
  if (!replies.log_lines.empty()) log_->Append(replies.log_lines);
  statistics_.Add(replies.tallies);
  {
    const std::lock_guard lock(write_mutex_);
    host_.Write(replies.frames);
  }
  replies.frames.clear();
  replies.log_lines.clear();
  replies.tallies.clear();
}

}  // namespace flagfall
