#include "adjudicator/base/host.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <initializer_list>

#include "adjudicator/base/posix/internal.h"

namespace flagfall {
namespace {

// A flag that poll() can wait for. Once raised it stays so.
class Beacon {
 public:
  Beacon() { MakePipe(reader_, writer_); }
  void Raise() { WriteSome(writer_.get(), "!"); }
  int fd() const { return reader_.get(); }

 private:
  Descriptor reader_;
  Descriptor writer_;
};

// Waking an idle core can cost several times as much as a ruling, so while input keeps coming back
// to back, this looks for more a moment longer before it sleeps.
class EagerPoller {
 public:
  // False if it was interrupted.
  bool Wait(std::span<pollfd> events) {
    using std::chrono::steady_clock;
    const auto sleep_at = steady_clock::now() + kMoment;
    const bool looks = was_prompt_ && --waits_to_sit_out_ < 0;
    int ready = 0;
    while (looks && ready == 0 && steady_clock::now() < sleep_at) {
      ready = poll(events.data(), events.size(), 0);
    }
    // Looking in vain may have kept the caller itself off the processor.
    if (looks) waits_to_sit_out_ = ready == 0 ? kWaitsAfterMiss : 0;
    if (ready == 0) ready = poll(events.data(), events.size(), -1);
    was_prompt_ = steady_clock::now() < sleep_at;
    return ready > 0;
  }

 private:
  static constexpr std::chrono::microseconds kMoment{100};
  static constexpr int kWaitsAfterMiss = 200;

  bool was_prompt_ = false;
  int waits_to_sit_out_ = 0;
};

// Later threads inherit the mask.
sigset_t Block(std::initializer_list<int> numbers) {
  sigset_t signals;
  sigemptyset(&signals);
  for (int number : numbers) sigaddset(&signals, number);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

// No more than the largest pipe holds, should the input be a long file.
size_t BytesWaiting() {
  int waiting = 0;
  return ioctl(kStandardInput, FIONREAD, &waiting) == 0 ? std::clamp(waiting, 0, 1 << 20) : 0;
}

}  // namespace

absl::Status CheckStandardStreams() {
  if (fcntl(kStandardInput, F_GETFD) < 0) return At("standard input", SystemError("read"));
  if (fcntl(kStandardOutput, F_GETFD) < 0) return At("standard output", SystemError("write"));
  if (fcntl(kStandardError, F_GETFD) < 0) open("/dev/null", O_WRONLY);
  return absl::OkStatus();
}

struct Host::State {
  const pid_t parent = getppid();
  const std::array<sigset_t, 2> blocked = {Block({SIGTERM, SIGINT}), Block({SIGHUP})};
  const Descriptor stop_signals{DescriptorForSignals(blocked[0])};
  const Descriptor hangups{DescriptorForSignals(blocked[1])};
  const Descriptor output{Duplicate(kStandardOutput)};
  Beacon stopping;
  Beacon finished;
  bool was_asked_to_stop = false;
  EagerPoller poller;
  std::optional<size_t> still_owed;
};

Host::Host() : state_(std::make_unique<State>()) { dup2(kStandardError, kStandardOutput); }

Host::~Host() = default;

int Host::output() const { return state_->output.get(); }

Host::News Host::AwaitNews(std::chrono::milliseconds patience) {
  std::array<pollfd, 3> events = {
      {{state_->finished.fd(), POLLIN, 0},
       {output(), 0, 0},
       {state_->was_asked_to_stop ? -1 : state_->stop_signals.get(), POLLIN, 0}}};
  poll(events.data(), events.size(), static_cast<int>(patience.count()));
  if (events[0].revents) return News::kFinished;
  // PR_SET_PDEATHSIG would fire when the thread that spawned us ends, so the parent is polled.
  if (events[1].revents || getppid() != state_->parent) return News::kGone;
  if (!events[2].revents) return News::kNone;
  state_->was_asked_to_stop = true;
  return News::kAskedToStop;
}

void Host::Finish() { state_->finished.Raise(); }

void Host::StopReading() { state_->stopping.Raise(); }

absl::StatusOr<std::optional<size_t>> Host::Read(std::span<char> room,
                                                 const std::function<void()>& reopen_files) {
  std::optional<size_t>& still_owed = state_->still_owed;
  while (true) {
    std::array<pollfd, 3> events = {{{kStandardInput, POLLIN, 0},
                                     {state_->stopping.fd(), POLLIN, 0},
                                     {state_->hangups.get(), POLLIN, 0}}};
    if (!state_->poller.Wait(events)) continue;
    const auto& [input, stopping, hangup] = events;
    if (hangup.revents) {
      std::array<char, 128> signal{};
      ReadSome(hangup.fd, signal);
      reopen_files();
    }
    if (stopping.revents && !still_owed) still_owed = BytesWaiting();
    if (still_owed && (*still_owed == 0 || !input.revents)) return std::nullopt;
    if (!input.revents) continue;

    const int64_t size = ReadSome(kStandardInput, room);
    if (size < 0 && errno == EAGAIN) continue;
    if (size < 0) return SystemError("read");
    if (still_owed) *still_owed -= std::min<size_t>(*still_owed, size);
    return size;
  }
}

}  // namespace flagfall
