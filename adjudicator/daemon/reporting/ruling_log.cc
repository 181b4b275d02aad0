#include "adjudicator/daemon/reporting/ruling_log.h"

#include <algorithm>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <string>
#include <utility>

namespace flagfall {

// What the writing thread shares with the others.
struct RulingLog::Backlog {
  Backlog(std::shared_ptr<LogFile> to, std::shared_ptr<SharedStatistics> counted_in)
      : file(std::move(to)), statistics(std::move(counted_in)) {}

  void RunWriter() {
    std::unique_lock lock(mutex);
    while (true) {
      work.wait(lock, [&] { return !waiting.empty() || reopens || closing; });
      if (waiting.empty() && closing) return;
      const bool reopens_now = std::exchange(reopens, false);
      const uint64_t batch_end = appended;
      in_hand.swap(waiting);
      lock.unlock();
      if (reopens_now) ReopenNow();
      if (!in_hand.empty()) WriteInHand();
      lock.lock();
      in_hand.clear();
      settled = batch_end;
      if (waiting.empty()) is_behind = false;
      lock.unlock();
      progress.notify_all();
      lock.lock();
    }
  }

  void ReopenNow() {
    has_warned = false;
    if (const absl::Status status = file->Open(); !status.ok()) Warn(status);
  }

  void WriteInHand() {
    std::string_view lines = in_hand;
    const absl::Status status = file->Append(lines);
    if (status.ok()) return;
    CountLost(lines);
    if (!std::exchange(has_warned, true)) Warn(status);
  }

  void CountLost(std::string_view lines) const {
    statistics->AddLogFailures(std::ranges::count(lines, '\n'));
  }

  void Warn(const absl::Status& problem) const {
    std::fprintf(stderr, "flagfall: %s: %s; rulings go on, but may be missing there\n",
                 file->path().c_str(), std::string(problem.message()).c_str());
  }

  const std::shared_ptr<LogFile> file;
  const std::shared_ptr<SharedStatistics> statistics;
  bool has_warned = false;  // The writer's own.

  std::mutex mutex;
  std::string waiting;
  std::string in_hand;    // The writer reads it without the mutex.
  uint64_t appended = 0;  // Calls of Append(), and those of them that are written or lost.
  uint64_t settled = 0;
  bool is_behind = false;
  bool reopens = false;
  bool closing = false;
  std::condition_variable work;
  std::condition_variable progress;
};

RulingLog::RulingLog(std::shared_ptr<LogFile> file, std::shared_ptr<SharedStatistics> statistics)
    : backlog_(std::make_shared<Backlog>(std::move(file), std::move(statistics))),
      writer_([backlog = backlog_] { backlog->RunWriter(); }) {}

RulingLog::~RulingLog() {
  std::unique_lock lock(backlog_->mutex);
  backlog_->closing = true;
  lock.unlock();
  backlog_->work.notify_one();
  if (writer_.Finish()) return;
  lock.lock();
  backlog_->CountLost(backlog_->in_hand);
  backlog_->CountLost(backlog_->waiting);
}

void RulingLog::Append(std::string_view lines) {
  Backlog& backlog = *backlog_;
  std::unique_lock lock(backlog.mutex);
  if (backlog.is_behind && backlog.waiting.size() + lines.size() > kMaxBacklogBytes) {
    backlog.CountLost(lines);
    return;
  }
  backlog.waiting += lines;
  const uint64_t call = ++backlog.appended;
  lock.unlock();
  backlog.work.notify_one();
  lock.lock();
  const auto may_go_on = [&] { return backlog.settled >= call || backlog.is_behind; };
  if (!backlog.progress.wait_for(lock, kLongestWait, may_go_on)) backlog.is_behind = true;
}

void RulingLog::Reopen() {
  const std::lock_guard lock(backlog_->mutex);
  backlog_->reopens = true;
  backlog_->work.notify_one();
}

}  // namespace flagfall
