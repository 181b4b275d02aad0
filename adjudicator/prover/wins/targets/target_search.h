// Looks for the wins that need a long and exact manoeuvre in a blocked position: a king escorted
// through a wall in Atomic, or an Antichess stalemate tied from six pieces.
//
// It heads for one target after another, best first. At each distance from the target, a position
// comes early if it has a piece on a square where none has been at that distance, which gets
// across the long stretches in which no move seems to help. Its failure proves nothing.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "adjudicator/prover/search/bucket_queue.h"
#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/goal.h"
#include "adjudicator/prover/search/position_table.h"
#include "adjudicator/prover/search/rng.h"
#include "adjudicator/prover/wins/targets/target.h"

namespace flagfall {

class TargetSearch {
 public:
  // For a game that is not over.
  void Start(const Position& root, const Goal& goal);
  // Spends `nodes` on average, or none if there is nothing to head for. On success `line` holds the
  // moves.
  bool Resume(int64_t nodes, Budget& budget, std::vector<Move>& line);

 private:
  static constexpr uint32_t kMostPositions = 1 << 18;
  static constexpr int kFarthest = 127;

  struct StartingPoint {
    Position pos;
    std::vector<Move> line;  // From the root.
  };

  void AddStartsAfterCaptures(const StartingPoint& start, int& positions_left);
  template <typename V>
  bool HeadFor(const Target& target, const StartingPoint& start, Budget& budget,
               std::vector<Move>& line);
  // Notes the position as seen.
  bool IsNovel(const Position& pos, int distance);

  PositionTable table_{kMostPositions};
  BucketQueue<uint32_t> queue_{kMostPositions};
  // The squares seen, by distance, side to move, colour and role.
  std::array<std::array<std::array<Regions, 2>, 2>, kFarthest + 1> seen_;
  std::vector<StartingPoint> starts_;  // The attempts take them in turn.
  Goal goal_{};
  Reach reach_;
  Rng rng_;
  bool has_hope_ = false;
  int attempts_ = 0;
  int64_t credit_ = 0;
};

}  // namespace flagfall
