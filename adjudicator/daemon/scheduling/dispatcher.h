// Answers whatever is cheap, which is nearly everything, and passes the rest to the search lanes.
//
// The thread that reads the input does the work itself, which spares a lone request the wait for
// another thread to wake. Only under a flood does it hand batches to helpers; and when they are all
// busy it works rather than reads, which is the back-pressure.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "adjudicator/daemon/scheduling/responder.h"
#include "adjudicator/daemon/scheduling/search_lanes.h"
#include "adjudicator/daemon/transport/framing.h"
#include "adjudicator/daemon/transport/outbox.h"

namespace flagfall {

// For the reading thread alone.
class Dispatcher {
 public:
  Dispatcher(const ServeOptions& options, Outbox& outbox, SearchLanes& lanes);
  // Waits until every flushed frame is answered or passed on.
  ~Dispatcher();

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
