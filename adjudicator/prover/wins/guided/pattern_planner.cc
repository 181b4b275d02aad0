#include <optional>
#include <span>
#include <utility>

#include "adjudicator/material/horde/table.h"
#include "adjudicator/material/symmetry.h"
#include "adjudicator/prover/wins/guided/candidates.h"
#include "adjudicator/prover/wins/guided/planner.h"

namespace flagfall {
namespace {

// Gives each piece of the turned pattern to the nearest candidate that is still free. Returns the
// cost, and leaves the tasks in `plan` and their result in `mate`.
std::optional<int> Cast(const Position& pattern, Symmetry symmetry, Candidates& candidates,
                        Plan& plan, Position& mate) {
  const Bitboard king = pattern.Men(kKing);
  const Bitboard checkers = pattern.NonKingAttackers(First(king), kWhite, pattern.Occupied());
  Bitboard busy = 0;
  int total = 0;
  for (Bitboard group : {king, checkers, pattern.Occupied() & ~king & ~checkers}) {
    for (Square square : Squares(group)) {
      const Square goal = symmetry(square);
      const Candidate* best = nullptr;
      int least = 0;
      for (Candidate& candidate : candidates.Of(pattern.ColorAt(square))) {
        if (candidate.role != pattern.RoleAt(square) || Has(busy, candidate.from)) continue;
        if (!Has(candidates.TravelOf(candidate).Region(), goal)) continue;
        const int cost = candidates.Cost(candidate, Bit(goal));
        if (best && cost >= least) continue;
        best = &candidate;
        least = cost;
      }
      if (!best || plan.size == Plan::kMostTasks) return std::nullopt;
      busy |= Bit(best->from);
      total += least;
      plan.Add(*best, Bit(goal));
      mate.Put(best->color, best->role, goal);
    }
  }
  return total;
}

}  // namespace

bool PlanHordePattern(const Position& pos, int attempt, Rng& rng, Plan& plan) {
  const std::optional<Position> pattern = HordeMatingPattern(pos, kWhite);
  if (!pattern) return false;
  const Bitboard walls = FindWalls(pos);
  Candidates candidates(pos, walls, attempt, rng);
  for (Color color : kColors) {
    candidates.AddPieces(color);
    candidates.AddRunners(color, 3, {kQueen, kRook, kKnight, kBishop});
    candidates.AddPawns(color, pos.Men(color, kPawn));
  }
  std::optional<int> least;
  for (Symmetry symmetry : std::span(kSymmetries).first(pattern->Men(kPawn) ? 2 : 8)) {
    Plan draft;
    Position mate;
    mate.turn = kBlack;
    const std::optional<int> cost = Cast(*pattern, symmetry, candidates, draft, mate);
    if (!cost || (least && *cost >= *least)) continue;
    // Of two checkers, either may be the one that moves last.
    if (!SettleMate(mate, 0, draft)) {
      if (draft.size < 3 || draft.tasks[2].color != kWhite) continue;
      std::swap(draft.tasks[1], draft.tasks[2]);
      if (!SettleMate(mate, 0, draft)) continue;
    }
    draft.walls = walls & ~draft.keep_empty;
    for (const Task& task : draft.Tasks()) draft.walls &= ~Bit(task.from);
    plan = draft;
    least = cost;
  }
  return least.has_value();
}

}  // namespace flagfall
