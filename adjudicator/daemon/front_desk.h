// Answers whatever is cheap, which is nearly everything, and passes the rest to the search lanes.
//
// The thread that reads the input does the work itself, which spares a lone request the wait for
// another thread to wake. Only in a rush does it hand batches to helpers; and when they are all
// busy it works rather than reads, which is the back-pressure.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "adjudicator/daemon/framing.h"
#include "adjudicator/daemon/outbox.h"
#include "adjudicator/daemon/responder.h"
#include "adjudicator/daemon/search_lanes.h"

namespace flagfall {

// For the reading thread alone.
class FrontDesk {
 public:
  FrontDesk(const ServeOptions& options, Outbox& outbox, SearchLanes& lanes);
  // Waits until every flushed frame is answered or passed on.
  ~FrontDesk();

  void Accept(Frame frame, TimePoint received);
  // No more frames are at hand.
  void Flush();

 private:
  struct Batch {
    struct Entry {
      size_t size;
      bool oversized;
    };
    std::string bytes;
    std::vector<Entry> entries;
    TimePoint received;
  };

  void HandOver();
  void Work(Batch& batch, Responder& responder, Replies& replies);
  void RunHelper();

  const ServeOptions& options_;
  Outbox& outbox_;
  SearchLanes& lanes_;
  Responder responder_;
  Replies replies_;
  Batch batch_;

  std::mutex mutex_;
  std::deque<Batch> queue_;
  bool closing_ = false;
  std::condition_variable work_;
  std::vector<std::thread> helpers_;
};

}  // namespace flagfall
