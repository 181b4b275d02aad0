// Decides whether any sequence of legal moves lets a side win.
#pragma once

#include <memory>

#include "adjudicator/base/memory_pool.h"
#include "adjudicator/board/position.h"
#include "adjudicator/prover/analysis.h"

namespace flagfall {

// One for each thread. It keeps working memory between queries but no knowledge: an answer depends
// on the position and the query alone. Memory grows with the search, to at most 512 MB.
class Prover final : public Analyst {
 public:
  explicit Prover(MemoryPool& memory = MemoryPool::OfProcess());
  ~Prover() override;

  Analysis Analyze(const Position& pos, const Query& query) override;

 private:
  struct Workspace;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace flagfall
