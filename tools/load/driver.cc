#include "tools/load/driver.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/daemon/transport/framing.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {
namespace {

constexpr size_t kPipeBytes = 64 << 10;
constexpr std::chrono::seconds kPatience{120};

// One thread and one loop, so that the tool takes as little of the machine as it can.
class Driver {
 public:
  Driver(ChildProcess& daemon, Workload& workload, const Pace& pace)
      : daemon_(daemon), workload_(workload), pace_(pace) {}

  absl::StatusOr<LoadResult> Run() {
    fcntl(daemon_.input().get(), F_SETFL, O_NONBLOCK);
    while (status_.ok() && answered_ < pace_.requests) {
      Send();
      Receive();
    }
    if (!status_.ok()) return status_;
    result_.seconds = std::chrono::duration<double>(Now() - started_).count();
    result_.final_kilobytes = daemon_.MemoryKilobytes();
    result_.peak_kilobytes = daemon_.PeakMemoryKilobytes();
    daemon_.input().Reset();
    if (read(daemon_.output().get(), buffer_.data(), 1) != 0) Fault("a response too many");
    if (const int status = daemon_.Wait()) Fault(absl::StrCat("exit status ", status));
    if (!status_.ok()) return status_;
    return result_;
  }

 private:
  struct Pending {
    TimePoint sent;
    Workload::Kind kind;
  };

  TimePoint NextSend() const {
    const bool window_full = pace_.in_flight && sent_ - answered_ >= pace_.in_flight;
    if (sent_ == pace_.requests || window_full || unsent_.size() >= kPipeBytes) return kEndOfTime;
    if (pace_.per_second == 0) return started_;
    return started_ + std::chrono::nanoseconds(sent_ * 1'000'000'000 / pace_.per_second);
  }

  void Send() {
    const TimePoint now = Now();
    for (; NextSend() <= now; ++sent_) {
      // At a set rate, time runs from when the request was due: falling behind hides nothing.
      const TimePoint sent = pace_.per_second && !pace_.in_flight ? NextSend() : now;
      const Workload::Kind kind = workload_.AppendNext(sent_, unsent_);
      if (kind == Workload::kNameless) {
        ++nameless_;
      } else {
        pending_[sent_] = {sent, kind};
      }
    }
    if (unsent_.empty()) return;
    const ssize_t written = write(daemon_.input().get(), unsent_.data(), unsent_.size());
    if (written > 0) unsent_.erase(0, written);
  }

  void Receive() {
    using std::chrono::nanoseconds;
    const TimePoint now = Now();
    const int64_t wait = nanoseconds(std::clamp(NextSend(), now, now + kPatience) - now).count();
    const timespec timeout{wait / 1'000'000'000, wait % 1'000'000'000};
    std::array<pollfd, 2> events = {{{daemon_.output().get(), POLLIN, 0},
                                     {unsent_.empty() ? -1 : daemon_.input().get(), POLLOUT, 0}}};
    if (ppoll(events.data(), events.size(), &timeout, nullptr) == 0 && NextSend() == kEndOfTime) {
      Fault(absl::StrCat(sent_ - answered_, " requests were never answered"));
    }
    if (!events[0].revents) return;
    const ssize_t size = read(daemon_.output().get(), buffer_.data(), buffer_.size());
    if (size <= 0) return Fault("the daemon ended early");
    received_ = Now();
    status_.Update(splitter_.Feed({buffer_.data(), static_cast<size_t>(size)}));
  }

  void Check(Frame frame) {
    if (!response_.ParseFromArray(frame.bytes.data(), frame.bytes.size())) {
      return Fault("a frame is not a response");
    }
    if (answered_++ == pace_.requests / 10) result_.early_kilobytes = daemon_.MemoryKilobytes();
    result_.refused += response_.has_error();
    if (response_.id().empty() && response_.has_error() && nameless_-- > 0) return;
    int64_t number = -1;
    const auto found = pending_.find(absl::SimpleAtoi(response_.id(), &number) ? number : -1);
    if (found == pending_.end()) return Fault("nobody awaits " + response_.ShortDebugString());
    const Pending request = found->second;
    pending_.erase(found);
    if (response_.has_error() != (request.kind == Workload::kMalformed)) {
      return Fault("unexpected " + response_.ShortDebugString());
    }
    const auto latency = received_ - request.sent;
    if (request.kind == Workload::kOrdinary) result_.ordinary.Add(latency);
    if (request.kind == Workload::kHard) result_.hard.Add(latency);
    if (response_.ruling().cut_short() || response_.analysis().cut_short()) {
      result_.cut_short.Add(latency);
    }
  }

  void Fault(const std::string& what) { status_.Update(absl::InternalError(what)); }

  ChildProcess& daemon_;
  Workload& workload_;
  const Pace pace_;
  const TimePoint started_ = Now();
  TimePoint received_;
  int64_t sent_ = 0;
  int64_t answered_ = 0;
  int64_t nameless_ = 0;
  absl::flat_hash_map<int64_t, Pending> pending_;
  std::string unsent_;
  std::vector<char> buffer_ = std::vector<char>(kPipeBytes);
  FrameSplitter splitter_{Encoding::kBinary, [this](Frame frame) { Check(frame); }};
  v1::Response response_;
  LoadResult result_;
  absl::Status status_;
};

}  // namespace

absl::StatusOr<LoadResult> Drive(ChildProcess& daemon, Workload& workload, const Pace& pace) {
  // An empty frame is refused, which shows that the daemon has started.
  std::array<char, 256> refusal{};
  if (!WriteAll(daemon.input().get(), std::string(1, '\0')).ok() ||
      read(daemon.output().get(), refusal.data(), refusal.size()) <= 0) {
    return absl::InternalError("the daemon did not start");
  }
  return Driver(daemon, workload, pace).Run();
}

}  // namespace flagfall
