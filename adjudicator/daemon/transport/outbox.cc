#include "adjudicator/daemon/transport/outbox.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "adjudicator/base/descriptor.h"
#include "adjudicator/base/output_file.h"

namespace flagfall {
namespace {

// After a signal: how long a write may wait for the caller.
constexpr std::chrono::seconds kStuckWriteLimit{5};
constexpr std::chrono::milliseconds kHostCheckInterval{100};

// Other threads may be deep in a search or a write, and nobody waits for them.
[[noreturn]] void Abandon(const absl::Status& status) {
  OutputFile::RemoveDrafts();
  if (status.ok() || absl::IsCancelled(status)) std::_Exit(EXIT_SUCCESS);
  std::fprintf(stderr, "flagfall: standard output: %s\n", std::string(status.message()).c_str());
  std::_Exit(2);
}

}  // namespace

void Outbox::Send(Replies& replies) {
  if (replies.frames.empty()) return;
  // First the log, so that no ruling is acted on that a crash could leave unrecorded.
  if (!replies.log_lines.empty()) log_->Append(replies.log_lines);
  statistics_.Add(replies.tallies);
  {
    const std::lock_guard lock(write_mutex_);
    is_writing_.store(true, std::memory_order_relaxed);
    if (absl::Status status = WriteAll(host_.output(), replies.frames); !status.ok())
      Abandon(status);
    writes_.fetch_add(1, std::memory_order_relaxed);
    is_writing_.store(false, std::memory_order_relaxed);
  }
  replies.frames.clear();
  replies.log_lines.clear();
  replies.tallies.clear();
}

void Outbox::Watch(const std::function<void()>& on_stop_signal) {
  TimePoint give_up_at = kEndOfTime;
  uint64_t writes_seen = 0;
  while (true) {
    const bool signalled = give_up_at != kEndOfTime;
    const Host::News news = host_.AwaitNews(kHostCheckInterval);
    if (news == Host::News::kFinished) return;
    if (news == Host::News::kGone) Abandon(absl::OkStatus());
    if (news == Host::News::kAskedToStop) {
      on_stop_signal();
      host_.StopReading();
    }
    const uint64_t writes = writes_.load(std::memory_order_relaxed);
    if (news == Host::News::kAskedToStop ||
        (signalled && (writes != writes_seen || !is_writing_))) {
      give_up_at = Now() + kStuckWriteLimit;
    }
    writes_seen = writes;
    if (Now() >= give_up_at) Abandon(absl::DataLossError("the last responses were not read"));
  }
}

}  // namespace flagfall
