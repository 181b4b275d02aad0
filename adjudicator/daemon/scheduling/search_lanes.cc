#include "adjudicator/daemon/scheduling/search_lanes.h"

#include <algorithm>
#include <memory>

#include "adjudicator/base/memory_pool.h"
#include "adjudicator/base/process.h"
#include "adjudicator/daemon/threads.h"

namespace flagfall {

SearchLanes::SearchLanes(const ServeOptions& options, Outbox& outbox)
    : options_(options),
      outbox_(outbox),
      max_bytes_(std::min(kMaxBytes, MemoryPool::OfProcess().capacity() / 8)) {
  threads_.push_back(StartThread([this] { RunSender(); }));
  for (size_t lane = 0; lane < kLanes.size(); ++lane) {
    for (int i = 0; i < options.threads; ++i) {
      threads_.push_back(StartThread([this, lane] { RunSearcher(lane); }));
    }
  }
}

void SearchLanes::Drain() {
  {
    std::unique_lock lock(mutex_);
    room_.wait(lock, [&] { return jobs_.empty(); });
    closing_ = true;
  }
  for (std::condition_variable& work : work_) work.notify_all();
  delivery_.notify_one();
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
}

void SearchLanes::Submit(Search search) {
  auto job = std::make_shared<Job>();
  job->search = std::move(search);
  std::unique_lock lock(mutex_);
  room_.wait(lock, [&] { return jobs_.size() < kMaxSearches && bytes_ < max_bytes_; });
  const Ticket ticket = next_ticket_++;
  bytes_ += job->Bytes();
  jobs_.emplace(ticket, job);
  waiting_.front().insert(ticket);
  BringForward(ticket, *job, job->search.deadline);
  for (const Cutoff& cutoff : cutoffs_) {
    if (job->search.max_nodes > cutoff.nodes) BringForward(ticket, *job, cutoff.time);
  }
  const bool is_sender_late = std::min(job->due, NextDraftTime()) < sender_wakes_;
  // Every owner lets go under the mutex, which ThreadSanitizer sees even in a partial build.
  job.reset();
  lock.unlock();
  work_.front().notify_one();
  if (is_sender_late) delivery_.notify_one();
}

void SearchLanes::GiveUpAt(TimePoint time, uint64_t nodes) {
  const std::lock_guard lock(mutex_);
  cutoffs_.push_back({time, nodes});
  for (const auto& [ticket, job] : jobs_) {
    if (job->search.max_nodes > nodes) BringForward(ticket, *job, time);
  }
  delivery_.notify_one();
}

void SearchLanes::BringForward(Ticket ticket, Job& job, TimePoint due) {
  if (due >= job.due) return;
  deadlines_.erase({job.due, ticket});
  undrafted_.erase({job.due, ticket});
  job.due = due;
  deadlines_.emplace(due, ticket);
  if (due == job.search.deadline) undrafted_.emplace(due, ticket);
}

std::shared_ptr<SearchLanes::Job> SearchLanes::Withdraw(Ticket ticket) {
  std::shared_ptr<Job> job = std::move(jobs_.extract(ticket).mapped());
  for (std::set<Ticket>& waiting : waiting_) waiting.erase(ticket);
  finished_.erase(ticket);
  deadlines_.erase({job->due, ticket});
  undrafted_.erase({job->due, ticket});
  bytes_ -= job->Bytes();
  job->stop = true;
  return job;
}

void SearchLanes::RunSearcher(size_t lane) {
  LowerThreadPriority(kLanes[lane].niceness);
  const bool is_last_lane = lane + 1 == kLanes.size();
  std::unique_ptr<Responder> responder;
  std::unique_lock lock(mutex_);
  while (true) {
    if (is_last_lane && responder && waiting_[lane].empty()) {
      // An idle daemon gives back the memory of its long searches.
      lock.unlock();
      responder.reset();
      lock.lock();
    }
    work_[lane].wait(lock, [&] { return closing_ || !waiting_[lane].empty(); });
    if (closing_) return;
    const Ticket ticket = waiting_[lane].extract(waiting_[lane].begin()).value();
    const std::shared_ptr<Job> job = jobs_.at(ticket);
    lock.unlock();
    if (!responder) responder = std::make_unique<Responder>(options_, outbox_.statistics());
    const bool answered =
        responder->Resume(job->search, kLanes[lane].node_cap, job->stop, job->replies);
    lock.lock();
    if (!jobs_.contains(ticket)) continue;
    (answered ? finished_ : waiting_[lane + 1]).insert(ticket);
    // Whoever is woken may preempt this thread, which must not hold the mutex then.
    lock.unlock();
    (answered ? delivery_ : work_[lane + 1]).notify_one();
    lock.lock();
  }
}

TimePoint SearchLanes::NextDraftTime() const {
  // Twice what a draft in JSON takes, as the sender shares its core.
  constexpr std::chrono::microseconds kTimePerDraft{600};
  if (undrafted_.empty()) return kEndOfTime;
  return undrafted_.begin()->first - kTimePerDraft * std::ssize(undrafted_);
}

const Replies& SearchLanes::DraftCutShortReply(Job& job, Responder& responder) {
  if (job.draft.tallies.empty()) responder.GiveUp(job.search, /*by_deadline=*/true, job.draft);
  return job.draft;
}

void SearchLanes::RunSender() {
  constexpr size_t kRepliesPerWrite = 16;
  Responder responder(options_, outbox_.statistics());
  Replies replies;
  std::unique_lock lock(mutex_);
  while (true) {
    const TimePoint next_due = deadlines_.empty() ? kEndOfTime : deadlines_.begin()->first;
    const bool is_due = next_due <= Now();
    const bool is_idle = !is_due && finished_.empty();
    if (replies.tallies.size() >= (is_idle ? 1 : kRepliesPerWrite)) {
      lock.unlock();
      outbox_.Send(replies);
      room_.notify_all();
      lock.lock();
    } else if (!is_idle) {
      const Ticket ticket = is_due ? deadlines_.begin()->second : *finished_.begin();
      const bool is_finished = finished_.contains(ticket);
      const std::shared_ptr<Job> job = Withdraw(ticket);
      lock.unlock();
      if (is_finished) {
        replies.Append(job->replies);
      } else if (job->due == job->search.deadline) {
        replies.Append(DraftCutShortReply(*job, responder));
      } else {
        responder.GiveUp(job->search, /*by_deadline=*/false, replies);
      }
      lock.lock();
    } else if (NextDraftTime() <= Now()) {
      const std::shared_ptr<Job> job =
          jobs_.at(undrafted_.extract(undrafted_.begin()).value().second);
      lock.unlock();
      DraftCutShortReply(*job, responder);
      lock.lock();
    } else if (closing_) {
      return;
    } else if (sender_wakes_ = std::min(next_due, NextDraftTime()); sender_wakes_ == kEndOfTime) {
      delivery_.wait(lock);
    } else {
      delivery_.wait_until(lock, sender_wakes_);
    }
  }
}

}  // namespace flagfall
