// The complete search: it ends with a winning line, or with every reachable position visited.
//
// The order is by novelty: a position comes early if one of its men stands where few positions
// have had such a man. That finds the one breakthrough in a locked position long before the
// shuffling of spare men is exhausted, and from there the steering takes over.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "adjudicator/prover/search/bucket_queue.h"
#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/dice.h"
#include "adjudicator/prover/search/goal.h"
#include "adjudicator/prover/search/position_table.h"
#include "adjudicator/prover/steering/steering.h"

namespace flagfall {

class Explorer {
 public:
  enum class Outcome : uint8_t { kPaused, kWon, kExhausted, kOutOfMemory };

  explicit Explorer(Steering& steering) : steering_(steering) {}

  // For a game that is not over.
  void Start(const Position& root, const Goal& goal);
  // Goes on until `budget` has spent `until` or is used up. With kWon, `line` holds the moves.
  Outcome Resume(uint64_t until, Dice& dice, Budget& budget, std::vector<Move>& line);

  uint64_t positions() const { return table_.size(); }
  bool met_move_limit() const { return met_limit_; }

 private:
  // With the hash slots and the queue, 128 bytes and more each.
  static constexpr uint32_t kMostPositions = 3'500'000;

  template <typename V>
  Outcome Explore(uint64_t until, Dice& dice, Budget& budget, std::vector<Move>& line);
  int Rank(const Position& pos);

  Steering& steering_;
  PositionTable table_{kMostPositions};
  BucketQueue<uint32_t> queue_{kMostPositions};
  std::array<uint16_t, 1 << 14> local_;
  std::array<uint16_t, 2 * 12 * 64> global_;
  Goal goal_{};
  bool met_limit_ = false;
  int64_t steering_credit_ = 0;
  int attempts_ = 0;
};

}  // namespace flagfall
