#include "adjudicator/daemon/outbox.h"

#include <algorithm>
#include <utility>

namespace flagfall {

void Replies::Append(const Replies& more) {
  frames += more.frames;
  log_lines += more.log_lines;
  tallies.insert(tallies.end(), more.tallies.begin(), more.tallies.end());
}

Outbox::Outbox(std::function<void(std::string_view)> write, RulingLog* log)
    : write_(std::move(write)), log_(log) {}

void Outbox::Send(Replies& replies) {
  if (replies.frames.empty()) return;
  // First the log, so that no ruling is acted on that a crash could leave unrecorded.
  const bool logged = replies.log_lines.empty() || log_->Append(replies.log_lines);
  {
    const TimePoint now = Now();
    const std::lock_guard lock(statistics_mutex_);
    for (const Tally& tally : replies.tallies) statistics_.Add(tally, now);
    if (!logged) statistics_[Counter::kLogFailures] += std::ranges::count(replies.log_lines, '\n');
  }
  {
    const std::lock_guard lock(write_mutex_);
    write_(replies.frames);
  }
  replies.frames.clear();
  replies.log_lines.clear();
  replies.tallies.clear();
}

Statistics Outbox::statistics() const {
  const std::lock_guard lock(statistics_mutex_);
  return statistics_;
}

}  // namespace flagfall
