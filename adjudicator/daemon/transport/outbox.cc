#include "adjudicator/daemon/transport/outbox.h"

#include <utility>

namespace flagfall {

void Replies::Append(const Replies& more) {
  frames += more.frames;
  log_lines += more.log_lines;
  tallies.insert(tallies.end(), more.tallies.begin(), more.tallies.end());
}

Outbox::Outbox(std::function<void(std::string_view)> write, RulingLog* log,
               SharedStatistics& statistics)
    : write_(std::move(write)), log_(log), statistics_(statistics) {}

void Outbox::Send(Replies& replies) {
  if (replies.frames.empty()) return;
  // First the log, so that no ruling is acted on that a crash could leave unrecorded.
  if (!replies.log_lines.empty()) log_->Append(replies.log_lines);
  statistics_.Add(replies.tallies);
  {
    const std::lock_guard lock(write_mutex_);
    write_(replies.frames);
  }
  replies.frames.clear();
  replies.log_lines.clear();
  replies.tallies.clear();
}

}  // namespace flagfall
