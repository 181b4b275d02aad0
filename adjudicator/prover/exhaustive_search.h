// The complete search: it ends with a winning line, or with every reachable position visited.
//
// The order is by novelty: a position comes early if one of its pieces stands where few positions
// have had such a piece. That finds the one breakthrough in a locked position long before the
// shuffling of spare pieces is exhausted, and from there the guided search takes over. Where it
// can, it moves a whole set of positions at a time: see search/king_sweep.h.
#pragma once

#include <cstdint>
#include <vector>

#include "adjudicator/prover/search/arena.h"
#include "adjudicator/prover/search/bucket_queue.h"
#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/goal.h"
#include "adjudicator/prover/search/novelty.h"
#include "adjudicator/prover/search/position_graph.h"
#include "adjudicator/prover/search/rng.h"
#include "adjudicator/prover/wins/guided/guided_search.h"

namespace flagfall {

class ExhaustiveSearch {
 public:
  enum class Outcome : uint8_t {
    kPaused,
    kWon,
    kExhausted,
    kAbandoned,  // Room or budget ran out in the middle of a position: do not resume.
  };

  explicit ExhaustiveSearch(GuidedSearch& guided) : guided_(guided) {}

  // For a game that is not over.
  void Start(const Position& root, const Goal& goal);
  // Goes on until `budget` has spent `until` or is used up. With kWon, `line` holds the moves.
  Outcome Resume(uint64_t until, Rng& rng, Budget& budget, std::vector<Move>& line);

  uint64_t positions() const { return graph_.positions(); }
  bool met_move_limit() const { return met_limit_; }

 private:
  // 32 bytes a node, and up to 176 a layout: about 480 MB in all.
  static constexpr uint32_t kMostPositions = 4'000'000;
  static constexpr uint32_t kMostLayouts = 2'000'000;

  template <typename V>
  Outcome Explore(uint64_t until, Rng& rng, Budget& budget, std::vector<Move>& line);
  // Each queues the successors of a node, and returns kPaused if the search can go on.
  template <typename V>
  Outcome Expand(uint32_t index, const Position& pos, Budget& budget, std::vector<Move>& line);
  template <typename V>
  Outcome Sweep(uint32_t index, const Position& rest, Bitboard squares, Budget& budget,
                std::vector<Move>& line);
  bool MakeRoom(uint32_t count, Budget& budget);
  void Charge(uint32_t moves, uint32_t new_nodes, Budget& budget);
  void Admit(const Position& pos, uint32_t index);
  Bitboard CutOffSquares(const Position& pos, uint32_t index, Budget& budget);
  bool TryForWin(const Position& pos, Rng& rng, Budget& budget, std::vector<Move>& line);

  GuidedSearch& guided_;
  PositionGraph graph_{kMostPositions, kMostLayouts};
  BucketQueue<uint32_t> queue_{kMostPositions};
  // By layout: how often in a row the proofs have failed there.
  Arena<uint32_t> failed_proofs_{kMostLayouts};
  Novelty novelty_;
  Rng sampler_;  // Picks the position that speaks for a node.
  Goal goal_{};
  Variant variant_ = Variant::kStandard;
  bool met_limit_ = false;
  // A composed Atomic position may leave a king to be taken. No proof applies until a move later.
  bool root_exposes_king_ = false;
  int64_t guided_credit_ = 0;
  uint32_t guided_attempts_ = 0;
};

}  // namespace flagfall
