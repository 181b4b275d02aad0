// The protocol, for the daemon and the libraries: a Request goes in and a Response comes out.
// proto/flagfall/v1/flagfall.proto defines the messages.
//
// The response is the one that an idle machine would give, or an Error. Only the request's own
// deadline, or a stop flag, can give one that is cut short.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>

#include "adjudicator/engine/engine.h"
#include "adjudicator/notation/moves.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

struct HandlerOptions {
  // Whoever names only a shadow book is watching a server that rules as Lichess does.
  static HandlerOptions For(std::optional<RuleBook> rules, std::optional<RuleBook> shadow,
                            bool verify);

  RuleBook rules = kDefaultRuleBook;  // For requests that name none.
  // Each ruling under `rules` is also made under this book, and reported if its result is another.
  std::optional<RuleBook> shadow = std::nullopt;
  bool verify = true;
};

// What a scheduler grants one attempt at a request, in place of the request's own deadline.
struct Allowance {
  Trial trial = {};
  std::optional<std::chrono::steady_clock::time_point> deadline = std::nullopt;
  const std::atomic<bool>* stop = nullptr;
};

struct Attempt {
  Hindrance hindrance = Hindrance::kNone;  // After kTrialEnded the response is not to be used.
  uint64_t budget = 0;                     // The request's own, whatever the trial's cap.
  int rejected_proofs = 0;                 // By the checker, the shadow book's included.
};

// One for each thread.
class RequestHandler {
 public:
  explicit RequestHandler(const HandlerOptions& options = {},
                          MemoryPool& memory = MemoryPool::OfProcess())
      : options_(options), engine_({.verify = options.verify}, memory) {}

  // The request's deadline counts from now. Another thread may raise `stop`.
  v1::Response Respond(const v1::Request& request, const std::atomic<bool>* stop = nullptr);
  Attempt Try(const v1::Request& request, const Allowance& allowance, v1::Response& response);
  Engine& engine() { return engine_; }

 private:
  absl::Status Answer(const v1::Request& request, const Allowance& allowance, Attempt& attempt,
                      v1::Response& response);
  absl::Status Rule(const v1::Adjudicate& asked, const Incident& incident, Inquiry& inquiry,
                    v1::Ruling& out) const;
  void Describe(v1::Info& info) const;

  const HandlerOptions options_;
  Engine engine_;
  PlayedMoves played_;
};

// Makes `response`, which keeps its id, an error with the code that belongs to the status.
void Refuse(const absl::Status& status, v1::Response& response);

}  // namespace flagfall
