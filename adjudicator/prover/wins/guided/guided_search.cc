#include "adjudicator/prover/wins/guided/guided_search.h"

#include <algorithm>
#include <optional>

#include "adjudicator/board/board.h"
#include "adjudicator/board/policy.h"
#include "adjudicator/prover/proofs/regions.h"
#include "adjudicator/prover/wins/guided/check_guide.h"
#include "adjudicator/prover/wins/guided/hunt_guide.h"
#include "adjudicator/prover/wins/guided/mate_spotter.h"
#include "adjudicator/prover/wins/guided/plan_guide.h"
#include "adjudicator/prover/wins/guided/planner.h"
#include "adjudicator/prover/wins/guided/weights.h"

namespace flagfall {
namespace {

bool CanGetMajorPiece(const Position& pos, Color color) {
  return (pos.Men(color) & pos.StraightSliders()) || UnopposedPawns(pos, color) ||
         pos.HasPocket(color);
}

}  // namespace

// Best first by the sum of the guide's costs. A move is played only when its turn comes, and the
// other moves of a position are listed only when its first choice has led nowhere, so a good guide
// makes this a straight walk.
template <typename V, typename G>
class GuidedSearch::Search {
 public:
  Search(GuidedSearch& guided, G& guide, const Goal& goal, Budget& budget)
      : table_(guided.table_),
        notes_(guided.notes_),
        queue_(guided.queue_),
        guide_(guide),
        goal_(goal),
        budget_(budget) {}

  // Gives up after `patience` positions in a row that are no better than the best so far.
  // On success, returns the position in which the game is won or the guide is done.
  [[gnu::flatten]] uint32_t Run(const Position& root, int patience) {
    table_.Reset(goal_.move_limit > 0);
    queue_.Reset();
    uint32_t index = table_.Add(root, PositionTable::kNone, {});
    notes_[index] = guide_.FirstNote();
    int rank = kFirstRank;
    int best_rank = rank;
    for (int left = patience; left > 0 && MakeRoom();) {
      std::optional<QueuedMove> next;
      if (index != PositionTable::kNone) {
        const Position& pos = table_[index].pos;
        if (const std::optional<Move> mate = SpotMate(pos)) {
          return table_.Append(After<V>(pos, *mate), index, *mate);
        }
        next = Open(index, rank);
        if (is_won_) return index;
      }
      while (!next && !queue_.empty() && MakeRoom()) next = TakeFromQueue(rank);
      if (!next) break;
      const auto [parent, move] = *next;
      const Position& before = table_[parent].pos;
      index = table_.Add(After<V>(before, move), parent, move);
      if (index == PositionTable::kNone) continue;
      budget_.Spend();
      if (guide_.IsDoneBy(before, move)) return index;
      notes_[index] = guide_.NoteAfter(notes_[parent], before, move);
      left = rank < best_rank ? patience : left - 1;
      best_rank = std::min(best_rank, rank);
    }
    return PositionTable::kNone;
  }

 private:
  static constexpr int kFirstRank = 800;
  // Listing a position's moves takes about as long as this many steps of a straight walk.
  static constexpr int kNodesPerListing = 2;
  // In the queue, stands for all the moves of a position but its first choice.
  static constexpr Move kOtherMoves = {kNoSquare, kNoSquare, kNoRole, MoveKind::kNormal};

  bool MakeRoom() {
    return !budget_.IsUsedUp() && queue_.MakeRoom(2 * MoveList::kCapacity, budget_) &&
           table_.MakeRoom(1, budget_);
  }

  std::optional<Move> SpotMate(const Position& pos) const {
    if (!V::kTraits.checks || !guide_.ExpectsMate(pos) || goal_.IsPastLimit(pos) ||
        V::SuddenEnding(pos).IsOver()) {
      return std::nullopt;
    }
    return MateSpotter<V>(pos).Find();
  }

  // Queues the moves of a new position, but for a first choice, which is to be played at once.
  std::optional<QueuedMove> Open(uint32_t index, int& rank) {
    const Position& pos = table_[index].pos;
    if (!goal_.IsPastLimit(pos) && !(FollowsIrreversibleMove(pos) && goal_.LacksMaterial(pos))) {
      if (const auto first = guide_.template FirstChoice<V>(pos, notes_[index])) {
        const QueuedMove move{index, first->move};
        queue_.Push(rank + kWeights.second_look, {index, kOtherMoves});
        if (rank + first->cost <= queue_.LowestRank()) {
          rank += first->cost;
          return move;
        }
        queue_.Push(rank + first->cost, move);
        return std::nullopt;
      }
      if (QueueMoves(index, rank)) return std::nullopt;
    }
    is_won_ = IsWon(pos);
    return std::nullopt;
  }

  std::optional<QueuedMove> TakeFromQueue(int& rank) {
    rank = queue_.LowestRank();
    const QueuedMove next = queue_.Pop();
    if (next.move != kOtherMoves) return next;
    QueueMoves(next.parent, rank - kWeights.second_look);
    return std::nullopt;
  }

  // Returns whether any move was queued.
  [[gnu::noinline]] bool QueueMoves(uint32_t index, int rank) {
    budget_.Spend(kNodesPerListing);
    const uint32_t pushes = queue_.pushes();
    guide_.template Suggest<V>(table_[index].pos, notes_[index], [&](Move move, int cost) {
      queue_.Push(rank + cost, {index, move});
    });
    return queue_.pushes() != pushes;
  }

  [[gnu::noinline]] bool IsWon(const Position& pos) const {
    return EndingUnder<V>(pos).IsWonBy(goal_.winner);
  }

  PositionTable& table_;
  std::array<uint64_t, kMostPositions>& notes_;
  BucketQueue<QueuedMove>& queue_;
  G& guide_;
  const Goal& goal_;
  Budget& budget_;
  bool is_won_ = false;
};

template <typename V>
uint32_t GuidedSearch::FollowBestGuide(const Position& pos, const Goal& goal, int attempt, Rng& rng,
                                       Budget& budget) {
  const Color winner = goal.winner;
  uint32_t end = PositionTable::kNone;
  const auto follow = [&]<typename G>(G guide) {
    end = Search<V, G>(*this, guide, goal, budget)
              .Run(pos, kWeights.first_patience + kWeights.patience_per_attempt * attempt);
    return end != PositionTable::kNone;
  };
  Plan plan;
  // The tests of traits keep a variant from compiling the guides that it cannot use.
  const auto follow_plan = [&] {
    if constexpr (V::kTraits.compulsory_captures) {
      return false;
    } else {
      return follow(PlanGuide(pos, plan, winner, attempt, rng));
    }
  };
  const auto hunt = [&](Color prey) {
    if constexpr (V::kTraits.compulsory_captures || V::kTraits.HasHorde()) {
      follow(HuntGuide(prey, attempt, rng));
    }
    return end;
  };
  switch (V::kTraits.way_to_win[winner]) {
    case WayToWin::kRunOutOfMoves:
      return hunt(winner);
    case WayToWin::kCaptureAll:
      return hunt(goal.loser());
    case WayToWin::kRace:
      if (PlanKingWalk(pos, winner, kRank8, rng, plan)) follow_plan();
      return end;
    case WayToWin::kMateOrHill:
      if (PlanKingWalk(pos, winner, KingOfTheHill::kHill, rng, plan) && follow_plan()) return end;
      break;
    case WayToWin::kMateOrExplosion:
      if (PlanStrike(pos, winner, attempt, rng, plan) && follow_plan()) return end;
      break;
    case WayToWin::kMateOrChecks:
      if constexpr (V::kTraits.CountsChecks()) {
        if (follow(CheckGuide(winner, rng))) return end;
      }
      break;
    case WayToWin::kMate:
      // The table knows the rare mates, double checks among them; the planner knows the nearest.
      if (V::kTraits.IsHorde(winner) && attempt % 2 == 1 &&
          PlanHordePattern(pos, attempt, rng, plan) && follow_plan()) {
        return end;
      }
      break;
  }
  // Mates with minor pieces are the harder ones, so every other attempt goes for a queen.
  const bool releases_first = attempt % 2 == 0 && !CanGetMajorPiece(pos, winner);
  if ((releases_first && PlanRelease(pos, winner, attempt, rng, plan)) ||
      PlanMate(pos, winner, attempt, rng, budget, plan) ||
      (!releases_first && PlanRelease(pos, winner, attempt, rng, plan))) {
    follow_plan();
  }
  return end;
}

bool GuidedSearch::FindWin(const Position& root, const Goal& goal, int attempt, Rng& rng,
                           Budget& budget, std::vector<Move>& line) {
  line.clear();
  // Each leg but the last ends in a capture.
  for (Position pos = root;;) {
    const uint32_t end = WithPolicy(pos.variant, [&]<typename V>(V) {
      return FollowBestGuide<V>(pos, goal, attempt, rng, budget);
    });
    if (end == PositionTable::kNone) break;
    table_.AppendLine(end, line);
    pos = table_[end].pos;
    if (const Ending ending = EndingOf(pos); ending.IsOver() || line.size() > kLongestLine) {
      if (ending.IsWonBy(goal.winner)) return true;
      break;
    }
  }
  line.clear();
  return false;
}

}  // namespace flagfall
