// Decides whether any sequence of legal moves lets a side win.
#pragma once

#include <memory>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/analysis.h"

namespace flagfall {

// One for each thread. It keeps working memory between queries but no knowledge: an answer depends
// on the position and the query alone. Memory grows with the search, to at most 512 MB.
class Prover {
 public:
  Prover();
  ~Prover();

  // `pos` is a valid position on the full-sized board.
  Analysis Analyze(const Position& pos, const Query& query);

 private:
  struct Workspace;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace flagfall
