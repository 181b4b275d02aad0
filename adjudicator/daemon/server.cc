#include "adjudicator/daemon/server.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/descriptor.h"
#include "adjudicator/daemon/eager_poller.h"
#include "adjudicator/daemon/front_desk.h"

namespace flagfall {
namespace {

using std::chrono_literals::operator""ms;

constexpr size_t kReadBytes = 64 << 10;
// After a signal: how long searches may go on, and how long a write may wait for the caller.
constexpr auto kSignalGrace = 250ms;
constexpr auto kStuckWriteLimit = 5000ms;
// PR_SET_PDEATHSIG would fire when the thread that spawned us ends, so the parent is polled.
constexpr auto kParentCheckInterval = 100ms;

// Other threads may be deep in a search or a write, and nobody waits for them.
[[noreturn]] void Abandon(const absl::Status& status) {
  if (status.ok() || absl::IsCancelled(status)) std::_Exit(EXIT_SUCCESS);
  std::fprintf(stderr, "flagfall: standard output: %s\n", std::string(status.message()).c_str());
  std::_Exit(2);
}

// Call before any thread starts: they inherit the mask.
int TakeOverSignals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signalfd(-1, &signals, SFD_CLOEXEC);
}

// From here on a stray print lands on stderr, not among the frames.
int TakeOverStdout() {
  const int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return output;
}

class Server {
 public:
  Server(const ServeOptions& options, RulingLog* log)
      : options_(options), outbox_([this](std::string_view frames) { Write(frames); }, log) {}

  absl::Status Run() {
    std::thread watchman([this] { Watch(); });
    absl::Status status;
    {
      FrontDesk desk(options_, outbox_, lanes_);
      status = ReadRequests(desk);
      lanes_.CutShortAt(Now() + options_.drain, kAnalysisNodes);
    }
    lanes_.Drain();
    finished_.Raise();
    watchman.join();
    return At("standard input", status);
  }

 private:
  absl::Status ReadRequests(FrontDesk& desk) {
    TimePoint received;
    FrameSplitter splitter(options_.encoding, [&](Frame frame) { desk.Accept(frame, received); });
    std::vector<char> buffer(kReadBytes);
    // After a signal, what the caller had already sent still counts as accepted.
    std::optional<size_t> still_owed;
    EagerPoller poller;
    while (true) {
      std::array<pollfd, 2> events = {{{STDIN_FILENO, POLLIN, 0}, {signalled_.fd(), POLLIN, 0}}};
      if (!poller.Wait(events)) continue;
      if (events[1].revents && !still_owed) still_owed = BytesWaiting();
      if (still_owed && (*still_owed == 0 || !events[0].revents)) return absl::OkStatus();

      const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
      if (size < 0 && (errno == EINTR || errno == EAGAIN)) continue;
      if (size < 0) return SystemError("read");
      received = Now();
      absl::Status status =
          size == 0 ? splitter.Finish() : splitter.Feed({buffer.data(), static_cast<size_t>(size)});
      desk.Flush();
      if (size == 0 || !status.ok()) return status;
      if (still_owed) *still_owed -= std::min<size_t>(*still_owed, size);
    }
  }

  // No more than the largest pipe holds, should the input be a long file.
  static size_t BytesWaiting() {
    int waiting = 0;
    return ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 ? std::clamp(waiting, 0, 1 << 20) : 0;
  }

  void Write(std::string_view frames) {
    if (absl::Status status = WriteAll(output_.get(), frames); !status.ok()) Abandon(status);
    writes_.fetch_add(1, std::memory_order_relaxed);
  }

  // Looks out for signals, a closed output and a dead parent, however busy the other threads are.
  void Watch() {
    TimePoint give_up_at = kNever;
    uint64_t writes_seen = 0;
    while (true) {
      const bool signalled = give_up_at != kNever;
      std::array<pollfd, 3> events = {{{finished_.fd(), POLLIN, 0},
                                       {output_.get(), 0, 0},
                                       {signalled ? -1 : signals_.get(), POLLIN, 0}}};
      poll(events.data(), events.size(), kParentCheckInterval.count());
      if (events[0].revents) return;
      if (events[1].revents || getppid() != parent_) Abandon(absl::OkStatus());
      if (events[2].revents) {
        lanes_.CutShortAt(Now() + kSignalGrace, 0);
        signalled_.Raise();
      }
      const uint64_t writes = writes_.load(std::memory_order_relaxed);
      if (events[2].revents || (signalled && writes != writes_seen)) {
        give_up_at = Now() + kStuckWriteLimit;
      }
      writes_seen = writes;
      if (Now() >= give_up_at) Abandon(absl::DataLossError("the last responses were not read"));
    }
  }

  const ServeOptions& options_;
  const pid_t parent_ = getppid();
  const Descriptor signals_{TakeOverSignals()};
  const Descriptor output_{TakeOverStdout()};
  Beacon signalled_;
  Beacon finished_;
  std::atomic<uint64_t> writes_ = 0;
  Outbox outbox_;
  SearchLanes lanes_{options_, outbox_};
};

}  // namespace

absl::Status Serve(const ServeOptions& options) {
  // Else the next file to be opened would take the place of a closed one.
  if (fcntl(STDIN_FILENO, F_GETFD) < 0) return At("standard input", SystemError("read"));
  if (fcntl(STDOUT_FILENO, F_GETFD) < 0) return At("standard output", SystemError("write"));
  if (fcntl(STDERR_FILENO, F_GETFD) < 0) open("/dev/null", O_WRONLY);

  RulingLog log;
  const bool has_log = !options.log_path.empty();
  if (has_log) {
    if (absl::Status status = log.Open(options.log_path); !status.ok()) {
      return At(absl::StrCat("--log ", options.log_path), status);
    }
  }
  return Server(options, has_log ? &log : nullptr).Run();
}

}  // namespace flagfall
