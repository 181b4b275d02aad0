#include "adjudicator/daemon/server.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <optional>
#include <thread>
#include <vector>

#include "adjudicator/base/system_error.h"
#include "adjudicator/daemon/reporting/metrics.h"
#include "adjudicator/daemon/scheduling/dispatcher.h"
#include "adjudicator/daemon/threads.h"
#include "adjudicator/daemon/transport/eager_poller.h"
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
    // After a signal, what the caller had already sent still counts as accepted.
    std::optional<size_t> still_owed;
    EagerPoller poller;
    while (true) {
      // SIGHUP is taken here, so that a request sent after it is sure to be logged in the new file.
      std::array<pollfd, 3> events = {{{STDIN_FILENO, POLLIN, 0},
                                       {host_.stopping_fd(), POLLIN, 0},
                                       {log_ ? host_.hangup_fd() : -1, POLLIN, 0}}};
      if (!poller.Wait(events)) continue;
      const auto& [input, stopping, hangup] = events;
      if (hangup.revents) {
        host_.TakeHangup();
        log_->Reopen();
      }
      if (stopping.revents && !still_owed) still_owed = BytesWaiting();
      if (still_owed && (*still_owed == 0 || !input.revents)) return absl::OkStatus();
      if (!input.revents) continue;

      const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
      if (size < 0 && (errno == EINTR || errno == EAGAIN)) continue;
      if (size < 0) return SystemError("read");
      received = Now();
      absl::Status status =
          size == 0 ? splitter.Finish() : splitter.Feed({buffer.data(), static_cast<size_t>(size)});
      dispatcher.Flush();
      if (size == 0 || !status.ok()) return status;
      if (still_owed) *still_owed -= std::min<size_t>(*still_owed, size);
    }
  }

  // No more than the largest pipe holds, should the input be a long file.
  static size_t BytesWaiting() {
    int waiting = 0;
    return ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 ? std::clamp(waiting, 0, 1 << 20) : 0;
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
  // Else the next file to be opened would take the place of a closed one.
  if (fcntl(STDIN_FILENO, F_GETFD) < 0) return At("standard input", SystemError("read"));
  if (fcntl(STDOUT_FILENO, F_GETFD) < 0) return At("standard output", SystemError("write"));
  if (fcntl(STDERR_FILENO, F_GETFD) < 0) open("/dev/null", O_WRONLY);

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
