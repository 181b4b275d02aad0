// Runs the searches that are too long for the dispatcher.
//
// Nobody knows how hard a position is before trying. So each lane has its own threads and a cap on
// nodes, and a search that meets the cap starts over in the next lane. A search thus waits only
// behind others of its own order of size, and a ruling never behind a long analysis.
//
// One more thread, the sender, sends the results and keeps the deadlines. When one passes, it
// answers in the searcher's stead, so that neither a queue nor a starved thread makes a reply late.
// It drafts that answer shortly before, since hundreds may fall due together.
#pragma once

#include <array>
#include <condition_variable>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <thread>
#include <utility>
#include <vector>

#include "adjudicator/base/search_limits.h"
#include "adjudicator/daemon/scheduling/responder.h"
#include "adjudicator/daemon/transport/outbox.h"

namespace flagfall {

class SearchLanes {
 public:
  // The most that may be unanswered. Under a memory limit the bytes are at most an eighth of what
  // searches may use.
  static constexpr size_t kMaxSearches = 10'000;
  static constexpr size_t kMaxBytes = 16 << 20;
  static constexpr int kLaneCount = 3;

  SearchLanes(const ServeOptions& options, Outbox& outbox);
  ~SearchLanes() { Drain(); }

  // Waits while the lanes are full.
  void Submit(Search search);
  // At that time every search, present or future, whose budget is over `nodes` is refused.
  void GiveUpAt(TimePoint time, uint64_t nodes);
  // Waits until every search is answered. None may be submitted from then on.
  void Drain();

 private:
  struct Lane {
    uint64_t node_cap;
    int niceness;  // Lets cheaper work take the processor.
  };
  static constexpr std::array<Lane, kLaneCount> kLanes = {
      {{20'000, 4}, {kRulingNodes, 8}, {std::numeric_limits<uint64_t>::max(), 13}}};

  using Ticket = uint64_t;  // In order of arrival.
  struct Job {
    Search search;
    TimePoint due = kEndOfTime;
    std::atomic<bool> stop = false;
    Replies replies;  // The searcher's, until the job is in `finished_`.
    Replies draft;    // The sender's, for the case that the deadline passes.

    // The second term allows for the bookkeeping and the draft.
    size_t Bytes() const { return search.request.size() + 1024; }
  };
  struct Cutoff {
    TimePoint time;
    uint64_t nodes;
  };

  void RunSearcher(size_t lane);
  void RunSender();
  static const Replies& DraftCutShortReply(Job& job, Responder& responder);
  // These need the mutex.
  TimePoint NextDraftTime() const;
  void BringForward(Ticket ticket, Job& job, TimePoint due);
  std::shared_ptr<Job> Withdraw(Ticket ticket);

  const ServeOptions& options_;
  Outbox& outbox_;
  const size_t max_bytes_;

  std::mutex mutex_;
  std::map<Ticket, std::shared_ptr<Job>> jobs_;  // All that are unanswered.
  std::array<std::set<Ticket>, kLanes.size()> waiting_;
  std::set<Ticket> finished_;
  std::set<std::pair<TimePoint, Ticket>> deadlines_;
  std::set<std::pair<TimePoint, Ticket>> undrafted_;  // Some of `deadlines_`.
  std::vector<Cutoff> cutoffs_;
  TimePoint sender_wakes_ = kEndOfTime;
  Ticket next_ticket_ = 0;
  size_t bytes_ = 0;
  bool closing_ = false;
  std::array<std::condition_variable, kLanes.size()> work_;
  std::condition_variable delivery_;
  std::condition_variable room_;

  std::vector<std::thread> threads_;
};

}  // namespace flagfall
