// Decides whether any sequence of legal moves lets a side win.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "adjudicator/base/memory_pool.h"
#include "adjudicator/board/position.h"
#include "adjudicator/prover/analysis.h"

namespace flagfall {

// About 20 ms.
inline constexpr uint64_t kShorteningNodes = 110'000;

// One for each thread. It keeps working memory between queries but no knowledge: an answer depends
// on the position and the query alone. Its tables grow in steps with the search, to at most 600 MB.
// All but the first 2 MB are drawn from `memory`, and large tables are given back after the query.
class Prover {
 public:
  explicit Prover(MemoryPool& memory = MemoryPool::OfProcess());
  ~Prover();

  // `pos` is a valid position on the full-sized board.
  Analysis Analyze(const Position& pos, const Query& query);

  // A win for `query.winner` that is no longer than `line`, which must win from `pos`. It spends
  // `nodes`, whatever the query's budget, and heeds the query's move limit, deadline and stop flag.
  std::vector<Move> Shorten(const Position& pos, const Query& query, std::span<const Move> line,
                            uint64_t nodes = kShorteningNodes);

  void ReleaseMemory();

 private:
  struct Workspace;

  // Calls `work` with the workspace. If an allocation fails, the result is that of the fallback.
  template <typename Work, typename Fallback>
  auto InWorkspace(Work work, Fallback without_memory);

  MemoryPool& memory_;
  std::unique_ptr<Workspace> workspace_;  // Made when first needed.
};

}  // namespace flagfall
