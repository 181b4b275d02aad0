#include "adjudicator/prover/wins/targets/target_search.h"

#include <algorithm>
#include <optional>

#include "adjudicator/board/board.h"
#include "adjudicator/board/policy.h"
#include "adjudicator/material/antichess_stalemate.h"
#include "adjudicator/prover/search/winning_move.h"

namespace flagfall {
namespace {

// Each attempt takes the nearest of a few targets.
constexpr int kTargetsPerAttempt = 3;
constexpr int kNodesPerTarget = 100;
constexpr int kMostAttemptsWithoutTarget = 8;
constexpr int kMostForcedPositions = 64;
// How many positions in a row may bring no progress. It doubles every few attempts.
constexpr uint32_t kFirstPatience = 2000;
constexpr int kAttemptsPerDoubling = 4;
constexpr int kMostDoublings = 6;
// In moves of distance.
constexpr int kPenaltyForNothingNew = 8;
// How many moves already made weigh as much as one still to go. Without them, lines wander.
constexpr int kGreed = 6;

}  // namespace

void TargetSearch::Start(const Position& root, const Goal& goal) {
  goal_ = goal;
  starts_.clear();
  if (root.traits().compulsory_captures && !HasUntouchableBishop(root, goal.winner)) {
    int positions_left = kMostForcedPositions;
    AddStartsAfterCaptures({root, {}}, positions_left);
  }
  starts_.push_back({root, {}});
  rng_ = {};
  attempts_ = 0;
  credit_ = 0;
  has_hope_ = kReachIsSoundIn.Has(root.variant);
  // Where the pieces can go before anything is taken, so that the walls are real.
  if (has_hope_) reach_ = FindReach(root, root.Occupied());
}

// Compulsory captures may leave a bishop that nothing can take. Only from there can it be seen that
// the win is a stalemate, and which.
void TargetSearch::AddStartsAfterCaptures(const StartingPoint& start, int& positions_left) {
  if (--positions_left < 0 || goal_.LacksMaterial(start.pos)) return;
  const MoveList moves = LegalMoves(start.pos);
  if (!moves.empty() && !start.pos.IsCapture(moves[0])) {
    const bool is_new = std::ranges::none_of(starts_, [&](const StartingPoint& known) {
      return known.pos.by_role == start.pos.by_role && known.pos.by_color == start.pos.by_color;
    });
    if (is_new && HasUntouchableBishop(start.pos, goal_.winner)) starts_.push_back(start);
    return;
  }
  for (Move move : moves) {
    StartingPoint next = {Played(start.pos, move), start.line};
    next.line.push_back(move);
    AddStartsAfterCaptures(next, positions_left);
  }
}

bool TargetSearch::Resume(int64_t nodes, Budget& budget, std::vector<Move>& line) {
  credit_ += nodes;
  for (int barren = 0; has_hope_ && credit_ > 0 && !budget.IsUsedUp();) {
    const uint64_t before = budget.spent();
    const StartingPoint& start = starts_[(attempts_ + barren) % starts_.size()];
    std::optional<Target> nearest;
    for (int pick = 0; pick < kTargetsPerAttempt; ++pick) {
      std::optional<Target> target = Target::Pick(start.pos, reach_, goal_.winner, rng_);
      if (target && (!nearest || target->Distance(start.pos) < nearest->Distance(start.pos))) {
        nearest = std::move(target);
      }
    }
    budget.Spend(kNodesPerTarget);
    if (nearest) {
      if (WithPolicy(start.pos.variant,
                     [&]<typename V>(V) { return HeadFor<V>(*nearest, start, budget, line); })) {
        return true;
      }
      ++attempts_;
    }
    barren += !nearest;
    has_hope_ = attempts_ > 0 || barren < kMostAttemptsWithoutTarget;
    credit_ -= budget.spent() - before;
  }
  return false;
}

template <typename V>
bool TargetSearch::HeadFor(const Target& target, const StartingPoint& start, Budget& budget,
                           std::vector<Move>& line) {
  const uint32_t patience = kFirstPatience
                            << std::min(attempts_ / kAttemptsPerDoubling, kMostDoublings);
  seen_ = {};
  table_.Reset(goal_.move_limit > 0);
  queue_.Reset();
  queue_.Push(0, table_.Add(start.pos, PositionTable::kNone, {}));
  int least_distance = kFarthest;
  for (uint32_t give_up_at = patience; table_.size() < give_up_at && !queue_.empty();) {
    const uint32_t index = queue_.Pop();
    const Position& pos = table_[index].pos;
    MoveList moves;
    GenerateMoves<V>(pos, moves);
    if (budget.IsUsedUp() || !table_.MakeRoom(moves.size(), budget) ||
        !queue_.MakeRoom(moves.size(), budget)) {
      return false;
    }
    for (Move move : moves) {
      const Position next = After<V>(pos, move);
      const uint32_t child = table_.Add(next, index, move);
      if (child == PositionTable::kNone) continue;
      budget.Spend();
      if (IsWon<V>(next, goal_.winner)) {
        line = start.line;
        table_.AppendLine(child, line);
        return true;
      }
      if (V::SuddenEnding(next).IsOver() || goal_.IsPastLimit(next) ||
          (FollowsIrreversibleMove(next) && goal_.LacksMaterial(next)))
        continue;
      const int distance = std::min(target.Distance(next), kFarthest);
      if (distance < least_distance) give_up_at = table_.size() + patience;
      least_distance = std::min(least_distance, distance);
      const int remoteness = distance + (IsNovel(next, distance) ? 0 : kPenaltyForNothingNew);
      const auto moves_made = static_cast<uint16_t>(next.move_number - start.pos.move_number);
      queue_.Push(kGreed * remoteness + moves_made, child);
    }
  }
  return false;
}

bool TargetSearch::IsNovel(const Position& pos, int distance) {
  Bitboard fresh = 0;
  for (Color color : kColors) {
    for (Role role : kRoles) {
      Bitboard& seen = seen_[distance][pos.turn][color][role];
      fresh |= pos.Men(color, role) & ~seen;
      seen |= pos.Men(color, role);
    }
  }
  return fresh != 0;
}

}  // namespace flagfall
