#include "adjudicator/daemon/transport/host_connection.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "adjudicator/base/descriptor.h"
#include "adjudicator/base/output_file.h"
#include "adjudicator/daemon/steady_time.h"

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

void HostConnection::Write(std::string_view frames) {
  writers_.fetch_add(1, std::memory_order_relaxed);
  if (absl::Status status = WriteAll(output(), frames); !status.ok()) Abandon(status);
  writes_.fetch_add(1, std::memory_order_relaxed);
  writers_.fetch_sub(1, std::memory_order_relaxed);
}

void HostConnection::Watch(const std::function<void()>& on_stop_signal) {
  TimePoint give_up_at = kEndOfTime;
  uint64_t writes_seen = 0;
  while (true) {
    const bool signalled = give_up_at != kEndOfTime;
    const News news = AwaitNews(kHostCheckInterval);
    if (news == News::kFinished) return;
    if (news == News::kGone) Abandon(absl::OkStatus());
    if (news == News::kAskedToStop) {
      on_stop_signal();
      StopReading();
    }
    const uint64_t writes = writes_.load(std::memory_order_relaxed);
    if (news == News::kAskedToStop || (signalled && (writes != writes_seen || writers_ == 0))) {
      give_up_at = Now() + kStuckWriteLimit;
    }
    writes_seen = writes;
    if (Now() >= give_up_at) Abandon(absl::DataLossError("the last responses were not read"));
  }
}

}  // namespace flagfall
