// Turns a request into its response.
#pragma once

#include <google/protobuf/arena.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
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
  Responder(const ServeOptions& options, const SharedStatistics& statistics)
      : options_(options), statistics_(statistics), handler_(options.handler) {}

  // Either adds the response to `replies` or returns the search that is needed.
  std::optional<Search> Answer(Frame frame, TimePoint received, FirstTry first_try,
                               Replies& replies);
  // Returns whether it added the response. One that `stop` interrupts is not to be sent.
  bool Resume(const Search& search, uint64_t node_cap, const std::atomic<bool>& stop,
              Replies& replies) {
    return Finish(search, {.trial = {node_cap}, .stop = &stop}, false, replies);
  }
  // Adds the response for a search that may not go on. Unless that is by its own deadline, it is an
  // error if it would differ from the finished one.
  void GiveUp(const Search& search, bool by_deadline, Replies& replies) {
    const std::atomic<bool> stopped = true;
    Finish(search, {.stop = &stopped}, by_deadline, replies);
  }

 private:
  void Begin();
  // These two are false if the trial ended before the search did.
  bool Respond(const Allowance& allowance, const Replies& unsent);
  bool Finish(const Search& search, const Allowance& allowance, bool may_be_cut_short,
              Replies& replies);
  void Reply(TimePoint received, Replies& replies);

  const ServeOptions& options_;
  const SharedStatistics& statistics_;
  RequestHandler handler_;
  // An arena spares each request a dozen calls of malloc() and free().
  alignas(8) std::array<char, 8 << 10> first_block_;
  google::protobuf::Arena arena_{first_block_.data(), first_block_.size()};
  v1::Request* request_ = nullptr;  // The one in hand. Both are in the arena.
  v1::Response* response_ = nullptr;
  Attempt attempt_;
};

}  // namespace flagfall
