#include "adjudicator/daemon/server.h"

#include <memory>
#include <optional>
#include <thread>
#include <vector>

#include "adjudicator/base/status.h"
#include "adjudicator/daemon/reporting/metrics.h"
#include "adjudicator/daemon/scheduling/dispatcher.h"
#include "adjudicator/daemon/threads.h"
#include "adjudicator/daemon/transport/host_connection.h"

namespace flagfall {
namespace {

constexpr size_t kReadBytes = 64 << 10;
// How long searches with more than a ruling's budget may go on after a signal to stop.
constexpr std::chrono::milliseconds kSignalGrace{250};

class Server {
 public:
  // `log_file` is open, or null.
  Server(const ServeOptions& options, HostConnection& host,
         const std::shared_ptr<LogFile>& log_file)
      : options_(options),
        host_(host),
        metrics_(options.metrics_path.empty()
                     ? nullptr
                     : std::make_unique<MetricsWriter>(options, statistics_)),
        log_(log_file ? StartLog(log_file) : nullptr),
        outbox_([this](std::string_view frames) { host_.Write(frames); }, log_.get(),
                *statistics_) {}

  absl::Status Run() {
    std::thread watcher = StartThread(
        [this] { host_.Watch([this] { lanes_.GiveUpAt(Now() + kSignalGrace, kRulingNodes); }); });
    absl::Status status;
    {
      Dispatcher dispatcher(options_, outbox_, lanes_);
      status = ReadRequests(dispatcher);
      lanes_.GiveUpAt(Now() + options_.drain, kAnalysisNodes);
    }
    lanes_.Drain();
    host_.Finish();
    watcher.join();
    return At("standard input", status);
  }

 private:
  std::unique_ptr<RulingLog> StartLog(const std::shared_ptr<LogFile>& file) {
    return std::make_unique<RulingLog>(RulingLog::To(file),
                                       [statistics = statistics_](uint64_t lines) {
                                         statistics->Add(Counter::kLogFailures, lines);
                                       });
  }

  absl::Status ReadRequests(Dispatcher& dispatcher) {
    TimePoint received;
    FrameSplitter splitter(options_.encoding,
                           [&](Frame frame) { dispatcher.Accept(frame, received); });
    std::vector<char> buffer(kReadBytes);
    const std::function<void()> reopen_log = [this] {
      if (log_) log_->Reopen();
    };
    while (true) {
      const absl::StatusOr<std::optional<size_t>> read = host_.Read(buffer, reopen_log);
      if (!read.ok()) return read.status();
      const std::optional<size_t> size = *read;
      if (!size) return absl::OkStatus();
      received = Now();
      absl::Status status = *size == 0 ? splitter.Finish() : splitter.Feed({buffer.data(), *size});
      dispatcher.Flush();
      if (*size == 0 || !status.ok()) return status;
    }
  }

  const ServeOptions& options_;
  HostConnection& host_;
  const std::shared_ptr<SharedStatistics> statistics_ = std::make_shared<SharedStatistics>();
  // Declared before the log, so that the last metrics count the lines that it loses at the end.
  const std::unique_ptr<MetricsWriter> metrics_;
  const std::unique_ptr<RulingLog> log_;
  Outbox outbox_;
  SearchLanes lanes_{options_, outbox_};
};

absl::Status OpenLog(LogFile& file) {
  if (absl::Status status = file.Open(); !status.ok()) return status;
  if (!file.IsStandardOutput()) return absl::OkStatus();
  return absl::InvalidArgumentError("this is standard output, which carries only responses");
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
  if (absl::Status status = CheckStandardStreams(); !status.ok()) return status;
  std::shared_ptr<LogFile> log_file;
  if (!options.log_path.empty()) {
    log_file = std::make_shared<LogFile>(options.log_path, options.force);
    if (absl::Status status = OpenLog(*log_file); !status.ok()) {
      return At("--log " + options.log_path, status);
    }
  }
  HostConnection host;
  if (!options.metrics_path.empty()) {
    if (absl::Status status = WriteMetrics(options, {}); !status.ok()) {
      return At("--metrics", status);
    }
  }
  return Server(options, host, log_file).Run();
}

}  // namespace flagfall
