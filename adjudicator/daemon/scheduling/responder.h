// Turns a request into its response.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "adjudicator/daemon/options.h"
#include "adjudicator/daemon/steady_time.h"
#include "adjudicator/daemon/transport/framing.h"
#include "adjudicator/daemon/transport/outbox.h"

namespace flagfall {

// A request that needs a longer search than it has had so far.
struct Search {
  std::string request;  // In the binary encoding.
  TimePoint received;
  TimePoint deadline = kEndOfTime;
  uint64_t max_nodes = 0;
};

// How far a search is tried before it counts as long.
struct FirstTry {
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
  std::optional<Search> Answer(Frame frame, TimePoint received, FirstTry first_try,
                               Replies& replies);
  // Returns whether it added the response. One that `stop` interrupts is not to be sent.
  bool Resume(const Search& search, uint64_t node_cap, const std::atomic<bool>& stop,
              Replies& replies);
  // Adds the response for a search that may not go on. Unless that is by its own deadline, it is an
  // error if it would differ from the finished one.
  void GiveUp(const Search& search, bool by_deadline, Replies& replies);

 private:
  class Exchange;
  std::unique_ptr<Exchange> exchange_;
};

}  // namespace flagfall
