// The one engine behind every door: a Request goes in and a Response comes out. It does no I/O,
// starts no threads and keeps no statistics. proto/flagfall/v1/flagfall.proto defines the messages.
//
//   v1::Request request;
//   request.mutable_game()->set_fen("8/6k1/3b4/8/2R5/5K2/8/8 w");
//   request.mutable_adjudicate()->set_rules(v1::RULES_FIDE);
//   Engine engine;
//   v1::Response response = engine.Respond(request);  // response.ruling().result() is "1/2-1/2"
//
// A request that cannot be answered gets a Response that holds an Error.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

#include "adjudicator/base/memory_pool.h"
#include "adjudicator/rules/rule_book.h"
#include "adjudicator/rules/ruling.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

struct EngineOptions {
  RuleBook rules = RuleBook::kLichess;  // For requests that name none.
  // Each ruling under `rules` is also made under this book, and reported if its result is another.
  std::optional<RuleBook> shadow = std::nullopt;
  // "Unwinnable" stands only if the independent checker accepts its certificate.
  bool verify = false;
};

// What a scheduler grants one attempt at a request, in place of the request's own deadline.
struct Allowance {
  uint64_t node_cap = std::numeric_limits<uint64_t>::max();
  std::optional<std::chrono::steady_clock::time_point> deadline = std::nullopt;
  const std::atomic<bool>* stop = nullptr;
  std::atomic<int>* moves_cleared = nullptr;  // As in a WinQuery.
};

struct Attempt {
  SearchEnd end = SearchEnd::kComplete;
  uint64_t budget = 0;      // The request's own, whatever the cap.
  int rejected_proofs = 0;  // By the checker, the shadow book's included.
};

// One for each thread.
class Engine {
 public:
  explicit Engine(const EngineOptions& options = {}, MemoryPool& memory = MemoryPool::OfProcess());
  ~Engine();

  // The request's deadline counts from now. Another thread may raise `stop`.
  v1::Response Respond(const v1::Request& request, const std::atomic<bool>* stop = nullptr);

  // For a scheduler that tries a small budget first. A search that ends within the cap gives the
  // very response that the whole budget would.
  Attempt Try(const v1::Request& request, const Allowance& allowance, v1::Response& response);

 private:
  class Workspace;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace flagfall
