// Finds winning lines fast, by following a guide and backing up where it leads nowhere. It looks
// at few moves of each position, so its failure proves nothing.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "adjudicator/prover/search/bucket_queue.h"
#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/goal.h"
#include "adjudicator/prover/search/position_table.h"
#include "adjudicator/prover/search/rng.h"

namespace flagfall {

class GuidedSearch {
 public:
  // One attempt from a game that is not over. `attempt` counts earlier attempts: later ones look
  // longer and vary more. On success `line` holds the moves.
  bool FindWin(const Position& pos, const Goal& goal, int attempt, Rng& rng, Budget& budget,
               std::vector<Move>& line);

 private:
  template <typename V, typename G>
  class Search;

  // Returns where in the table the leg ends, or kNone.
  template <typename V>
  uint32_t FollowBestGuide(const Position& pos, const Goal& goal, int attempt, Rng& rng,
                           Budget& budget);

  static constexpr size_t kLongestLine = 500;
  static constexpr uint32_t kMostPositions = 1 << 13;

  struct QueuedMove {
    uint32_t parent;
    Move move;
  };

  PositionTable table_{kMostPositions};
  std::array<uint64_t, kMostPositions> notes_;  // What the guide remembers of each position.
  BucketQueue<QueuedMove> queue_{32 * kMostPositions};
};

}  // namespace flagfall
