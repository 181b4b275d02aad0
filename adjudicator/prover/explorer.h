// The complete search: it ends with a winning line, or with every reachable position visited.
//
// The order is by novelty: a position comes early if one of its men stands where few positions
// have had such a man. That finds the one breakthrough in a locked position long before the
// shuffling of spare men is exhausted, and from there the steering takes over.
#pragma once

#include <cstdint>
#include <vector>

#include "adjudicator/prover/search/bucket_queue.h"
#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/goal.h"
#include "adjudicator/prover/search/novelty.h"
#include "adjudicator/prover/search/position_table.h"
#include "adjudicator/prover/search/rng.h"
#include "adjudicator/prover/steering/steering.h"

namespace flagfall {

class Explorer {
 public:
  enum class Outcome : uint8_t {
    kPaused,
    kWon,
    kExhausted,
    kAbandoned,  // Memory or budget ran out in the middle of a position: do not resume.
  };

  explicit Explorer(Steering& steering) : steering_(steering) {}

  // For a game that is not over.
  void Start(const Position& root, const Goal& goal);
  // Goes on until `budget` has spent `until` or is used up. With kWon, `line` holds the moves.
  Outcome Resume(uint64_t until, Rng& rng, Budget& budget, std::vector<Move>& line);

  uint64_t positions() const { return table_.size(); }
  bool met_move_limit() const { return met_limit_; }

 private:
  // 120 bytes each and 64 MiB of hash slots: about 370 MB.
  static constexpr uint32_t kMostPositions = 2'500'000;

  template <typename V>
  Outcome Explore(uint64_t until, Rng& rng, Budget& budget, std::vector<Move>& line);
  int Rank(const Position& pos);
  bool IsCutOff(uint32_t index, Budget& budget) const;
  bool SteerFrom(uint32_t index, Rng& rng, Budget& budget, std::vector<Move>& line);

  Steering& steering_;
  PositionTable table_{kMostPositions};
  BucketQueue<uint32_t> queue_{kMostPositions};
  Novelty novelty_;
  Goal goal_{};
  bool met_limit_ = false;
  int64_t steering_credit_ = 0;
  uint32_t steering_attempts_ = 0;
};

}  // namespace flagfall
