// Exhaustion in which roaming pieces are a cloud, and only kings, pawns and cramped pieces have
// squares.
//
// Every real move has a counterpart here: the cloud never obstructs a move, may shield any king,
// may be taken by any pawn that attacks its region, and may pass or capture whenever it has the
// turn. So if no state may be a win, no real position is one. In
// 8/b1b5/k6p/5p1P/5p2/5PpK/6P1/8 w a bishop could mate once Black's king guards h3, but the move
// that guards it stalemates: a blockade cannot see that, and plain exhaustion drowns in bishops.
#pragma once

#include <cstdint>
#include <functional>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/hash/hash.h"
#include "adjudicator/prover/proofs/cloud.h"
#include "adjudicator/prover/search/arena.h"
#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/position_table.h"

namespace flagfall {

class RelaxedSearch {
 public:
  enum class Outcome : uint8_t { kPaused, kProven, kFailed };

  // For a game that is not over. The move limit plays no part.
  void Start(const Position& root, Color winner);
  // Goes on until `budget` has spent `until` or is used up. A state costs a node when it is found,
  // and another when its moves are made.
  Outcome Resume(uint64_t until, Budget& budget);

  uint64_t positions() const { return table_.size(); }
  // After kProven: the abstract states, which no move leaves.
  void ForEachState(absl::FunctionRef<void(const Position&, const Cloud&)> visit) const;

 private:
  static constexpr uint32_t kMostPositions = 500'000;
  static constexpr uint32_t kMostClouds = 1 << 14;

  // Which men join the cloud. Each stage is tried when the one before it has failed.
  enum class Stage : uint8_t {
    kBothSides,
    kWildLoser,  // The loser's pieces and unopposed pawns, as one wild swarm.
    kLoserOnly,
    kWinnerOnly,
    kGivenUp,
  };

  void Begin(Stage stage);
  // Each returns false where the winner may win, or the search has no more room.
  bool Expand(const Position& pos, uint32_t cloud_id);
  bool MoveKnownPieces(const Position& pos, uint32_t cloud_id);
  bool CaptureFromCloud(const Position& pos, const Cloud& cloud);
  bool CaptureByCloud(const Position& pos, const Cloud& cloud);
  bool CaptureBySwarm(const Position& pos, const Cloud& cloud, const Swarm& swarm, Square square);
  bool Make(const Position& pos, Move move, const Cloud& cloud, uint32_t cloud_id);
  bool Enter(Position pos, const Cloud& cloud, uint32_t cloud_id, Bitboard vacated);
  bool Store(Position pos, Cloud cloud, uint32_t cloud_id);
  // For the position after a move of the winner. It counts a check that may have been given.
  bool MayHaveWon(Position& pos, const Cloud& cloud, Bitboard vacated) const;
  bool IsLost(const Position& pos, const Cloud& cloud) const;
  // The pieces of the side to move that this stage would rather not follow square by square.
  Bitboard LoosePieces(const Position& pos) const;

  PositionTable table_{kMostPositions};  // Tagged with the cloud's index.
  // The states yet to be expanded are a stack, linked by their `parent` fields.
  uint32_t pending_ = PositionTable::kNone;
  Arena<Cloud> clouds_{kMostClouds};
  // The keys refer to `clouds_`, whose items never move.
  using CloudRef = std::reference_wrapper<const Cloud>;
  absl::flat_hash_map<CloudRef, uint32_t, absl::Hash<Cloud>, std::equal_to<Cloud>> cloud_ids_;
  Position root_;
  Color winner_ = kWhite;
  Stage stage_ = Stage::kGivenUp;
  Budget* budget_ = nullptr;  // During Resume().
};

}  // namespace flagfall
