#include "adjudicator/prover/explorer.h"

#include <utility>

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/proofs/regions.h"
#include "adjudicator/prover/proofs/static_proofs.h"
#include "adjudicator/prover/search/winning_move.h"

namespace flagfall {
namespace {

// How far the winner seems from its goal, in the units of Novelty::Staleness().
int Remoteness(const Position& pos, Color winner) {
  constexpr int kPerManOrCheck = 8;
  constexpr int kPerAssetLacked = 4;
  constexpr int kPerDefender = 2;
  if (pos.WayOf(winner) == WayToWin::kRunOutOfMoves) return kPerManOrCheck * Count(pos.Men(winner));
  if (pos.WayOf(winner) == WayToWin::kCaptureAll) {
    return kPerManOrCheck * Count(pos.Men(Opponent(winner)));
  }
  const int majors = Count(pos.Men(winner) & pos.StraightSliders());
  const int assets = std::min(2, Count(UnopposedPawns(pos, winner)) + majors) + (majors > 0);
  return kPerManOrCheck * pos.checks_needed[winner] + kPerAssetLacked * (3 - assets) +
         kPerDefender * Count(pos.Men(Opponent(winner)));
}

bool ChangesMaterial(const Position& pos, Move move) {
  return pos.IsCapture(move) || move.kind == MoveKind::kPromotion;
}

}  // namespace

void Explorer::Start(const Position& root, const Goal& goal) {
  goal_ = goal;
  met_limit_ = false;
  steering_credit_ = 0;
  steering_attempts_ = 0;
  novelty_.Reset();
  table_.Reset(goal.move_limit > 0);
  queue_.Reset();
  queue_.Push(0, table_.Add(root, PositionTable::kNone, {}));
}

int Explorer::Rank(const Position& pos) {
  // Under a move limit the short ways come first, or each position would be opened many times.
  const int lateness = goal_.move_limit > 0 ? 4 * (pos.halfmove_clock % 128) : 0;
  return novelty_.Staleness(pos) + Remoteness(pos, goal_.winner) + lateness;
}

// By a proof, tried where the last move may have made one possible.
bool Explorer::IsCutOff(uint32_t index, Budget& budget) const {
  const PositionTable::Node& node = table_[index];
  if (index == 0 || !FollowsIrreversibleMove(node.pos)) return false;
  const bool material_changed = ChangesMaterial(table_[node.parent].pos, node.move);
  return ProveCutOff(node.pos, goal_.winner, material_changed, budget).has_value();
}

// The steering gets a share of the nodes, a smaller one the more often it has failed, and spends
// it on positions in which something has just changed.
bool Explorer::SteerFrom(uint32_t index, Rng& rng, Budget& budget, std::vector<Move>& line) {
  constexpr int kCreditForQuietPosition = 2000;
  constexpr int kNodesPerAttempt = 4;
  constexpr int kFailuresPerShare = 10;
  const Position& pos = table_[index].pos;
  if (steering_credit_ < (FollowsIrreversibleMove(pos) ? 0 : kCreditForQuietPosition)) return false;
  const uint64_t before = budget.spent();
  const int boldness = rng.Roll(1 + std::bit_width(++steering_attempts_));
  if (steering_.FindWin(pos, goal_, boldness, rng, budget, line)) {
    const std::vector<Move> finish = std::exchange(line, {});
    table_.AppendLine(index, line);
    line.insert(line.end(), finish.begin(), finish.end());
    return true;
  }
  budget.Spend(kNodesPerAttempt);
  steering_credit_ -= (budget.spent() - before) * (1 + steering_attempts_ / kFailuresPerShare);
  return false;
}

template <typename V>
Explorer::Outcome Explorer::Explore(uint64_t until, Rng& rng, Budget& budget,
                                    std::vector<Move>& line) {
  while (!queue_.empty()) {
    if (budget.spent() >= until || budget.IsUsedUp()) return Outcome::kPaused;
    const uint32_t index = queue_.Pop();
    const Position& pos = table_[index].pos;
    MoveList moves;
    GenerateMoves<V>(pos, moves);
    if (moves.empty() || IsCutOff(index, budget)) continue;
    if (SteerFrom(index, rng, budget, line)) return Outcome::kWon;
    if (budget.IsUsedUp() || !table_.MakeRoom(moves.size(), budget) ||
        !queue_.MakeRoom(moves.size(), budget)) {
      return Outcome::kAbandoned;
    }
    budget.Spend(moves.size());
    steering_credit_ += moves.size();
    if (table_.IsLarge()) {
      for (Move move : moves) table_.Prefetch(After<V>(pos, move));
    }
    for (Move move : moves) {
      const Position next = After<V>(pos, move);
      const uint32_t child = table_.Add(next, index, move);
      if (child == PositionTable::kNone) continue;
      if (IsWon<V>(next, goal_.winner)) {
        table_.AppendLine(child, line);
        return Outcome::kWon;
      }
      if (FollowsIrreversibleMove(next) && goal_.LacksMaterial(next)) continue;
      if (goal_.IsPastLimit(next)) {
        met_limit_ = true;
        continue;
      }
      queue_.Push(Rank(next), child);
    }
  }
  return Outcome::kExhausted;
}

Explorer::Outcome Explorer::Resume(uint64_t until, Rng& rng, Budget& budget,
                                   std::vector<Move>& line) {
  return WithPolicy(table_[0].pos.variant,
                    [&]<typename V>(V) { return Explore<V>(until, rng, budget, line); });
}

}  // namespace flagfall
