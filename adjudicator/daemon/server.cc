#include "adjudicator/daemon/server.h"

#include <memory>
#include <optional>
#include <thread>

#include "adjudicator/base/status.h"
#include "adjudicator/daemon/reporting/metrics.h"
#include "adjudicator/daemon/scheduling/dispatcher.h"
#include "adjudicator/daemon/threads.h"
#include "adjudicator/daemon/transport/host_connection.h"

namespace flagfall {
namespace {

// How long searches with more than a ruling's budget may go on after a signal to stop.
constexpr std::chrono::milliseconds kSignalGrace{250};

// Null if there is to be no log.
absl::StatusOr<std::shared_ptr<LogFile>> OpenLog(const ServeOptions& options) {
  if (options.log_path.empty()) return nullptr;
  auto file = std::make_shared<LogFile>(options.log_path, options.force);
  RETURN_IF_ERROR(file->Open());
  if (!file->IsStandardOutput()) return file;
  return Invalid("this is standard output, which carries only responses");
}

}  // namespace

int ServeThreadCount(const ServeOptions& options) {
  // The dispatcher's and each lane's, and the lanes' sender. The others use next to no memory.
  return options.threads * (1 + SearchLanes::kLaneCount) + 1;
}

size_t ServeBufferBytes(const ServeOptions& options) {
  // A frame as it arrives and in its batch; the log's backlog, waiting and in hand.
  return 2 * kMostRequestBytes + (options.log_path.empty() ? 0 : 2 * RulingLog::kMaxBacklogBytes);
}

absl::Status Serve(const ServeOptions& options) {
  RETURN_IF_ERROR(CheckStandardStreams());
  ASSIGN_OR_RETURN(const auto log_file, At("--log " + options.log_path, OpenLog(options)));
  HostConnection host;
  const auto statistics = std::make_shared<SharedStatistics>();
  // Before the outbox, so that the last metrics count the lines that its log loses at the end.
  std::optional<MetricsWriter> metrics;
  if (!options.metrics_path.empty()) {
    RETURN_IF_ERROR(At("--metrics", WriteMetrics(options, {})));
    metrics.emplace(options, statistics);
  }
  Outbox outbox(host, log_file, statistics);
  SearchLanes lanes(options, outbox);
  std::thread watcher =
      StartThread([&] { host.Watch([&] { lanes.GiveUpAt(Now() + kSignalGrace, kRulingNodes); }); });
  const absl::Status status = DispatchRequests(options, host, outbox, lanes);
  lanes.Drain();
  host.Finish();
  watcher.join();
  return At("standard input", status);
}

}  // namespace flagfall
