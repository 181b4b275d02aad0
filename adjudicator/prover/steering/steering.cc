#include "adjudicator/prover/steering/steering.h"

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/steering/hunt_guide.h"
#include "adjudicator/prover/steering/plan_guide.h"
#include "adjudicator/prover/steering/planner.h"
#include "adjudicator/prover/steering/strike_guide.h"

namespace flagfall {

// Best first by the sum of the guide's costs. A move is played only when its turn comes, so a good
// guide makes this a straight walk.
template <typename V, typename Guide>
class Steering::Search {
 public:
  Search(Steering& steering, Guide& guide, const Goal& goal, Budget& budget)
      : table_(steering.table_),
        notes_(steering.notes_),
        queue_(steering.queue_),
        guide_(guide),
        goal_(goal),
        budget_(budget) {}

  // Gives up after `patience` positions in a row that are no better than the best so far.
  bool Run(const Position& root, int patience, std::vector<Move>& line) {
    table_.Reset(goal_.move_limit > 0);
    notes_.Reset();
    queue_.Reset();
    int best_rank = kFirstRank;
    Expand(table_.Add(root, PositionTable::kNone, {}), guide_.FirstNote(), kFirstRank);
    for (int left = patience; left > 0 && !queue_.empty() && !budget_.IsUsedUp();) {
      if (queue_.room() < 2 * MoveList::kCapacity || !table_.MakeRoom(1, budget_)) break;
      const int rank = queue_.LowestRank();
      const auto [parent, move] = queue_.Pop();
      const Position& before = table_[parent].pos;
      const uint32_t index = table_.Add(After<V>(before, move), parent, move);
      if (index == PositionTable::kNone) continue;
      budget_.Spend();
      left = rank < best_rank ? patience : left - 1;
      best_rank = std::min(best_rank, rank);
      if (Expand(index, guide_.NoteAfter(notes_[parent], before, move), rank)) continue;
      if (EndingUnder<V>(table_[index].pos).IsWonBy(goal_.winner)) {
        table_.PrependLine(index, line);
        return true;
      }
    }
    return false;
  }

 private:
  static constexpr int kFirstRank = 800;

  // Returns whether any move was queued.
  bool Expand(uint32_t index, uint64_t note, int rank) {
    notes_.Add(note);
    const Position& pos = table_[index].pos;
    if (goal_.IsPastLimit(pos) || (FollowsIrreversibleMove(pos) && goal_.LacksMaterial(pos)))
      return false;
    const uint32_t room = queue_.room();
    guide_.template Suggest<V>(pos, note, [&](Move move, int cost) {
      queue_.Push(rank + cost, {index, move});
    });
    return queue_.room() != room;
  }

  PositionTable& table_;
  Arena<uint64_t>& notes_;
  BucketQueue<Candidate>& queue_;
  Guide& guide_;
  const Goal& goal_;
  Budget& budget_;
};

bool Steering::FindWin(const Position& pos, const Goal& goal, int boldness, Dice& dice,
                       Budget& budget, std::vector<Move>& line) {
  const int patience = 24 + 16 * boldness;
  return WithPolicy(pos.variant, [&]<typename V>(V) {
    const auto follow = [&]<typename Guide>(Guide guide) {
      return Search<V, Guide>(*this, guide, goal, budget).Run(pos, patience, line);
    };
    if constexpr (kIsOneOf<V, Antichess>) {
      return follow(HuntGuide(goal.winner, boldness, dice));
    } else {
      Plan plan;
      const auto follow_plan = [&] { return follow(PlanGuide(pos, plan, goal.winner, dice)); };
      if constexpr (kIsOneOf<V, Horde>) {
        if (goal.winner == kBlack) return follow(HuntGuide(kWhite, boldness, dice));
      } else if constexpr (kIsOneOf<V, Atomic, ThreeCheck>) {
        if (follow(StrikeGuide(goal.winner, dice))) return true;
      } else if constexpr (kIsOneOf<V, KingOfTheHill>) {
        if (PlanKingWalk(pos, goal.winner, V::kHill, dice, plan) && follow_plan()) return true;
      } else if constexpr (kIsOneOf<V, RacingKings>) {
        return PlanKingWalk(pos, goal.winner, kRank8, dice, plan) && follow_plan();
      }
      return PlanMate(pos, goal.winner, boldness, dice, budget, plan) && follow_plan();
    }
  });
}

}  // namespace flagfall
