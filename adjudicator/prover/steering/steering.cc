#include "adjudicator/prover/steering/steering.h"

#include "adjudicator/board/board.h"
#include "adjudicator/board/policy.h"
#include "adjudicator/prover/proofs/regions.h"
#include "adjudicator/prover/steering/check_guide.h"
#include "adjudicator/prover/steering/hunt_guide.h"
#include "adjudicator/prover/steering/plan_guide.h"
#include "adjudicator/prover/steering/planner.h"

namespace flagfall {
namespace {

// How many positions in a row may bring no progress: at first, and more with each attempt.
constexpr int kFirstPatience = 16;
constexpr int kPatiencePerBoldness = 8;

bool CanGetMajorPiece(const Position& pos, Color color) {
  return (pos.Men(color) & pos.StraightSliders()) || UnopposedPawns(pos, color) ||
         pos.HasPocket(color);
}

}  // namespace

// Best first by the sum of the guide's costs. A move is played only when its turn comes, so a good
// guide makes this a straight walk.
template <typename V, typename G>
class Steering::Search {
 public:
  Search(Steering& steering, G& guide, const Goal& goal, Budget& budget)
      : table_(steering.table_),
        notes_(steering.notes_),
        queue_(steering.queue_),
        guide_(guide),
        goal_(goal),
        budget_(budget) {}

  // Gives up after `patience` positions in a row that are no better than the best so far.
  // On success, returns the position in which the game is won or the guide is done.
  uint32_t Run(const Position& root, int patience) {
    table_.Reset(goal_.move_limit > 0);
    notes_.Reset();
    queue_.Reset();
    int best_rank = kFirstRank;
    Expand(table_.Add(root, PositionTable::kNone, {}), guide_.FirstNote(), kFirstRank);
    for (int left = patience; left > 0 && !queue_.empty() && !budget_.IsUsedUp();) {
      if (!queue_.MakeRoom(2 * MoveList::kCapacity, budget_) || !table_.MakeRoom(1, budget_)) break;
      const int rank = queue_.LowestRank();
      const auto [parent, move] = queue_.Pop();
      const Position& before = table_[parent].pos;
      const uint32_t index = table_.Add(After<V>(before, move), parent, move);
      if (index == PositionTable::kNone) continue;
      budget_.Spend();
      left = rank < best_rank ? patience : left - 1;
      best_rank = std::min(best_rank, rank);
      if (guide_.IsDoneBy(before, move)) return index;
      if (Expand(index, guide_.NoteAfter(notes_[parent], before, move), rank)) continue;
      if (EndingUnder<V>(table_[index].pos).IsWonBy(goal_.winner)) return index;
    }
    return PositionTable::kNone;
  }

 private:
  static constexpr int kFirstRank = 800;

  // Returns whether any move was queued.
  bool Expand(uint32_t index, uint64_t note, int rank) {
    notes_.Add(note);
    const Position& pos = table_[index].pos;
    if (goal_.IsPastLimit(pos) || (FollowsIrreversibleMove(pos) && goal_.LacksMaterial(pos)))
      return false;
    const uint32_t pushes = queue_.pushes();
    guide_.template Suggest<V>(pos, note, [&](Move move, int cost) {
      queue_.Push(rank + cost, {index, move});
    });
    return queue_.pushes() != pushes;
  }

  PositionTable& table_;
  Arena<uint64_t>& notes_;
  BucketQueue<Candidate>& queue_;
  G& guide_;
  const Goal& goal_;
  Budget& budget_;
};

template <typename V>
uint32_t Steering::FollowBestGuide(const Position& pos, const Goal& goal, int boldness, Rng& rng,
                                   Budget& budget) {
  const Color winner = goal.winner;
  uint32_t end = PositionTable::kNone;
  const auto follow = [&]<typename G>(G guide) {
    end = Search<V, G>(*this, guide, goal, budget)
              .Run(pos, kFirstPatience + kPatiencePerBoldness * boldness);
    return end != PositionTable::kNone;
  };
  if constexpr (kIsOneOf<V, Antichess>) {
    follow(HuntGuide(winner, boldness, rng));
  } else {
    Plan plan;
    const auto follow_plan = [&] { return follow(PlanGuide(pos, plan, winner, boldness, rng)); };
    if constexpr (kIsOneOf<V, Horde>) {
      if (winner == kBlack) {
        follow(HuntGuide(kWhite, boldness, rng));
        return end;
      }
      // The table knows the rare mates, double checks among them; the planner knows the nearest.
      if (boldness % 2 == 1 && PlanHordePattern(pos, boldness, rng, plan) && follow_plan())
        return end;
    } else if constexpr (kIsOneOf<V, Atomic>) {
      if (PlanStrike(pos, winner, boldness, rng, plan) && follow_plan()) return end;
    } else if constexpr (kIsOneOf<V, ThreeCheck>) {
      if (follow(CheckGuide(winner, rng))) return end;
    } else if constexpr (kIsOneOf<V, KingOfTheHill>) {
      if (PlanKingWalk(pos, winner, V::kHill, rng, plan) && follow_plan()) return end;
    } else if constexpr (kIsOneOf<V, RacingKings>) {
      if (PlanKingWalk(pos, winner, kRank8, rng, plan)) follow_plan();
      return end;
    }
    // Mates with minor pieces are the harder ones, so every other attempt goes for a queen.
    const bool releases_first = boldness % 2 == 0 && !CanGetMajorPiece(pos, winner);
    if ((releases_first && PlanRelease(pos, winner, boldness, rng, plan)) ||
        PlanMate(pos, winner, boldness, rng, budget, plan) ||
        (!releases_first && PlanRelease(pos, winner, boldness, rng, plan))) {
      follow_plan();
    }
  }
  return end;
}

bool Steering::FindWin(const Position& root, const Goal& goal, int boldness, Rng& rng,
                       Budget& budget, std::vector<Move>& line) {
  line.clear();
  // Each leg but the last ends in a capture.
  for (Position pos = root;;) {
    const uint32_t end = WithPolicy(pos.variant, [&]<typename V>(V) {
      return FollowBestGuide<V>(pos, goal, boldness, rng, budget);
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
