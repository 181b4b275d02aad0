#include "adjudicator/daemon/scheduling/dispatcher.h"

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "adjudicator/base/status.h"
#include "adjudicator/daemon/scheduling/responder.h"
#include "adjudicator/daemon/threads.h"
#include "adjudicator/daemon/transport/framing.h"

namespace flagfall {
namespace {

// Enough for more than 99% of the positions in which real games end on time.
constexpr FirstTry kFirstTry{1000, std::chrono::microseconds(400)};
// For the rest of a batch after a hard search, since whole tries of many would hold it up.
constexpr std::chrono::microseconds kShortTryTime{100};

constexpr size_t kReadBytes = 64 << 10;
constexpr size_t kBatchFrames = 64;
constexpr size_t kBatchBytes = 8 << 10;
constexpr size_t kQueuedBatchesPerHelper = 2;
// Replies share a write, but none is held back for longer than this.
constexpr std::chrono::microseconds kLongestHold{250};

struct Batch {
  struct Entry {
    size_t size;
    bool oversized;
  };
  std::string bytes;
  std::vector<Entry> entries;
  TimePoint received;
};

class Dispatcher {
 public:
  Dispatcher(const ServeOptions& options, Outbox& outbox, SearchLanes& lanes)
      : options_(options), outbox_(outbox), lanes_(lanes) {
    for (int i = 1; i < options.threads; ++i)
      helpers_.push_back(StartThread([this] { RunHelper(); }));
  }

  // Waits until every frame is answered or passed on.
  ~Dispatcher() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    work_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
  }

  absl::Status ReadFrom(Host& host) {
    TimePoint received;
    FrameSplitter splitter(options_.encoding, [&](Frame frame) { Accept(frame, received); });
    std::vector<char> buffer(kReadBytes);
    const std::function<void()> reopen_log = [this] { outbox_.ReopenLog(); };
    while (true) {
      ASSIGN_OR_RETURN(const std::optional<size_t> size, host.Read(buffer, reopen_log));
      if (!size) return absl::OkStatus();
      received = Now();
      absl::Status status = *size == 0 ? splitter.Finish() : splitter.Feed({buffer.data(), *size});
      Flush();
      if (*size == 0 || !status.ok()) return status;
    }
  }

 private:
  void Accept(Frame frame, TimePoint received) {
    // A bulky frame travels alone.
    if (frame.bytes.size() >= kBatchBytes) Flush();
    batch_.received = received;
    batch_.bytes.append(frame.bytes);
    batch_.entries.push_back({frame.bytes.size(), frame.oversized});
    if (batch_.entries.size() >= kBatchFrames || batch_.bytes.size() >= kBatchBytes) HandOver();
  }

  void Flush() { Work(batch_, responder_, replies_); }

  void HandOver() {
    std::unique_lock lock(mutex_);
    const bool has_room = queue_.size() < kQueuedBatchesPerHelper * helpers_.size();
    if (has_room) queue_.push_back(std::exchange(batch_, {}));
    lock.unlock();
    if (has_room) {
      work_.notify_one();
    } else {
      Flush();
    }
  }

  void Work(Batch& batch, Responder& responder, Replies& replies) {
    TimePoint send_by = Now() + kLongestHold;
    std::string_view bytes = batch.bytes;
    FirstTry first_try = kFirstTry;
    for (const Batch::Entry& entry : batch.entries) {
      std::optional<Search> search = responder.Answer(
          {bytes.substr(0, entry.size), entry.oversized}, batch.received, first_try, replies);
      bytes.remove_prefix(entry.size);
      if (search || Now() >= send_by) {
        outbox_.Send(replies);
        send_by = Now() + kLongestHold;
      }
      if (!search) continue;
      lanes_.Submit(*std::move(search));
      first_try.time = kShortTryTime;
    }
    outbox_.Send(replies);
    batch.bytes.clear();
    batch.entries.clear();
  }

  void RunHelper() {
    Responder responder(options_, outbox_.statistics());
    Replies replies;
    while (true) {
      std::unique_lock lock(mutex_);
      work_.wait(lock, [&] { return closing_ || !queue_.empty(); });
      if (queue_.empty()) return;
      Batch batch = std::move(queue_.front());
      queue_.pop_front();
      lock.unlock();
      Work(batch, responder, replies);
    }
  }

  const ServeOptions& options_;
  Outbox& outbox_;
  SearchLanes& lanes_;
  Responder responder_{options_, outbox_.statistics()};  // These three are the reading thread's.
  Replies replies_;
  Batch batch_;

  std::mutex mutex_;
  std::deque<Batch> queue_;
  bool closing_ = false;
  std::condition_variable work_;
  std::vector<std::thread> helpers_;
};

}  // namespace

absl::Status DispatchRequests(const ServeOptions& options, Host& host, Outbox& outbox,
                              SearchLanes& lanes) {
  Dispatcher dispatcher(options, outbox, lanes);
  absl::Status status = dispatcher.ReadFrom(host);
  // Before waiting for the helpers, which may be waiting for room in the lanes.
  lanes.GiveUpAt(Now() + options.drain, kAnalysisNodes);
  return status;
}

}  // namespace flagfall
