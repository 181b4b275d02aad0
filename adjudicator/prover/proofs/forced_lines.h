// The quick proof: a search that goes on only while somebody has next to no choice.
//
// Every line must end in a finished game that the winner has not won, in a position already seen,
// or in another proof. In 6Rk/8/7K/8/8/8/8/8 b the one move takes White's last piece. The first
// position in which both sides are free ends the attempt.
#pragma once

#include "adjudicator/prover/analysis.h"
#include "adjudicator/prover/proofs/outlook.h"
#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/goal.h"
#include "adjudicator/prover/search/position_table.h"

namespace flagfall {

class ForcedLines {
 public:
  // Decides a finished game, a lack of material, a likely blockade or forced lines. Undetermined
  // for want of nodes means that a small complete search is likely to find a proof.
  Analysis Analyze(const Position& pos, const Goal& goal, Outlook outlook, Budget& budget);

 private:
  template <typename V>
  class Search;

  // About a millisecond; the deepest cage among real timeouts takes 9,000.
  static constexpr uint32_t kMostPositions = 10'000;

  PositionTable table_{kMostPositions};
};

}  // namespace flagfall
