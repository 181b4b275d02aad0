// Turns a request into its response.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "adjudicator/daemon/options.h"
#include "adjudicator/daemon/reporting/outbox.h"
#include "adjudicator/daemon/steady_time.h"
#include "adjudicator/daemon/transport/framing.h"

namespace flagfall {

// A request that needs a longer search than it has had so far.
struct Search {
  std::string request;  // In the binary encoding.
  TimePoint received;
  TimePoint deadline = kNever;
  uint64_t max_nodes = 0;
};

// What the threads that work on one search tell each other.
struct SearchSignals {
  std::atomic<bool> stop = false;
  std::atomic<int> moves_cleared = 0;  // As in a WinQuery.
};

// How far a search is tried before it counts as long.
struct Trial {
  uint64_t nodes;
  std::chrono::microseconds time;
};

// One for each thread. A search that meets a cap before its own limits adds no reply, and is
// started afresh under a higher cap; so the answer is that of one run with the whole budget.
class Responder {
 public:
  // The outbox is only read, for `info`.
  Responder(const ServeOptions& options, const Outbox& outbox);
  ~Responder();

  // Either adds the response to `replies` or returns the search that is needed.
  std::optional<Search> Answer(Frame frame, TimePoint received, Trial trial, Replies& replies);
  // Returns whether it added the response, as it always does if `stop` is raised beforehand.
  bool Resume(const Search& search, uint64_t node_cap, SearchSignals& signals, Replies& replies);

 private:
  class Exchange;
  std::unique_ptr<Exchange> exchange_;
};

}  // namespace flagfall
