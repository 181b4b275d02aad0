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
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "adjudicator/prover/proofs/cloud.h"
#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/position_table.h"

namespace flagfall {

class RelaxedSearch {
 public:
  enum class Outcome : uint8_t { kPaused, kProven, kFailed };

  // For a game that is not over. The move limit plays no part.
  void Start(const Position& root, Color winner);
  // Goes on until `budget` has spent `until` or is used up.
  Outcome Resume(uint64_t until, Budget& budget);

  uint64_t positions() const { return table_.size(); }

 private:
  static constexpr uint32_t kMostPositions = 500'000;
  static constexpr size_t kMostClouds = 1 << 14;

  // Which men join the cloud. Each stage is tried when the one before it has failed.
  enum class Stage : uint8_t {
    kBothSides,
    kWildLoser,  // The loser's pieces and unopposed pawns, as one wild swarm.
    kLoserOnly,
    kGivenUp,
  };

  void Begin(Stage stage);
  // Each returns false where the winner may win, or the search has no more room.
  bool Expand(const Position& pos, uint32_t cloud_id, Budget& budget);
  bool ExpandKnownMen(const Position& pos, const Cloud& cloud, uint32_t cloud_id);
  bool ExpandCloud(const Position& pos, const Cloud& cloud, uint32_t cloud_id);
  bool Enter(Position pos, const Cloud& cloud, uint32_t cloud_id, Bitboard vacated);
  bool Store(Position pos, Cloud cloud, uint32_t cloud_id);
  bool MayHaveWon(const Position& pos, const Cloud& cloud, Bitboard vacated) const;

  // Then every white man has to be accounted for, so none joins the cloud.
  bool HuntsHorde() const { return root_.variant == Variant::kHorde && winner_ == kBlack; }

  PositionTable table_{kMostPositions};  // Tagged with the cloud's index.
  std::vector<uint32_t> pending_;
  std::vector<Cloud> clouds_;
  absl::flat_hash_map<Cloud, uint32_t> cloud_ids_;
  Position root_;
  Color winner_ = kWhite;
  Stage stage_ = Stage::kGivenUp;
  uint64_t entered_ = 0;
};

}  // namespace flagfall
