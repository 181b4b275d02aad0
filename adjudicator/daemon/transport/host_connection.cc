#include "adjudicator/daemon/transport/host_connection.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <string>
#include <tuple>

#include "adjudicator/base/output_file.h"
#include "adjudicator/daemon/steady_time.h"

namespace flagfall {
namespace {

// After a signal: how long a write may wait for the caller.
constexpr std::chrono::seconds kStuckWriteLimit{5};
// PR_SET_PDEATHSIG would fire when the thread that spawned us ends, so the parent is polled.
constexpr std::chrono::milliseconds kParentCheckInterval{100};

// Other threads may be deep in a search or a write, and nobody waits for them.
[[noreturn]] void Abandon(const absl::Status& status) {
  OutputFile::RemoveDrafts();
  if (status.ok() || absl::IsCancelled(status)) std::_Exit(EXIT_SUCCESS);
  std::fprintf(stderr, "flagfall: standard output: %s\n", std::string(status.message()).c_str());
  std::_Exit(2);
}

int TakeOverSignals(std::initializer_list<int> numbers) {
  sigset_t signals;
  sigemptyset(&signals);
  for (int number : numbers) sigaddset(&signals, number);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

}  // namespace

HostConnection::HostConnection()
    : parent_(getppid()),
      stop_signals_(TakeOverSignals({SIGTERM, SIGINT})),
      hangups_(TakeOverSignals({SIGHUP})),
      output_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

void HostConnection::Write(std::string_view frames) {
  writers_.fetch_add(1, std::memory_order_relaxed);
  if (absl::Status status = WriteAll(output_.get(), frames); !status.ok()) Abandon(status);
  writes_.fetch_add(1, std::memory_order_relaxed);
  writers_.fetch_sub(1, std::memory_order_relaxed);
}

void HostConnection::Watch(const std::function<void()>& on_stop_signal) {
  TimePoint give_up_at = kEndOfTime;
  uint64_t writes_seen = 0;
  while (true) {
    const bool signalled = give_up_at != kEndOfTime;
    std::array<pollfd, 3> events = {{{finished_.fd(), POLLIN, 0},
                                     {output_.get(), 0, 0},
                                     {signalled ? -1 : stop_signals_.get(), POLLIN, 0}}};
    poll(events.data(), events.size(), kParentCheckInterval.count());
    if (events[0].revents) return;
    if (events[1].revents || getppid() != parent_) Abandon(absl::OkStatus());
    if (events[2].revents) {
      on_stop_signal();
      stopping_.Raise();
    }
    const uint64_t writes = writes_.load(std::memory_order_relaxed);
    if (events[2].revents || (signalled && (writes != writes_seen || writers_ == 0))) {
      give_up_at = Now() + kStuckWriteLimit;
    }
    writes_seen = writes;
    if (Now() >= give_up_at) Abandon(absl::DataLossError("the last responses were not read"));
  }
}

void HostConnection::TakeHangup() {
  signalfd_siginfo hangup{};
  std::ignore = read(hangups_.get(), &hangup, sizeof hangup);
}

}  // namespace flagfall
