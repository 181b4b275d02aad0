#include <optional>
#include <span>
#include <utility>

#include "adjudicator/material/horde/table.h"
#include "adjudicator/material/symmetry.h"
#include "adjudicator/prover/steering/planner.h"
#include "adjudicator/prover/steering/squad.h"

namespace flagfall {
namespace {

// Gives each man of the turned pattern to the nearest recruit that is still free. Returns the cost,
// and leaves the errands in `plan` and their result in `mate`.
std::optional<int> Cast(const Position& pattern, Symmetry symmetry, Squad& squad, Plan& plan,
                        Position& mate) {
  const Bitboard king = pattern.Men(kKing);
  const Bitboard checkers = pattern.NonKingAttackers(First(king), kWhite, pattern.Occupied());
  Bitboard busy = 0;
  int total = 0;
  for (Bitboard group : {king, checkers, pattern.Occupied() & ~king & ~checkers}) {
    for (Square square : Squares(group)) {
      const Square goal = symmetry(square);
      const Recruit* best = nullptr;
      int least = 0;
      for (Recruit& recruit : squad.Of(pattern.ColorAt(square))) {
        if (recruit.role != pattern.RoleAt(square) || Has(busy, recruit.from)) continue;
        if (!Has(squad.TravelOf(recruit).Region(), goal)) continue;
        const int cost = squad.Cost(recruit, Bit(goal));
        if (best && cost >= least) continue;
        best = &recruit;
        least = cost;
      }
      if (!best || plan.size == Plan::kMostErrands) return std::nullopt;
      busy |= Bit(best->from);
      total += least;
      plan.Add(*best, Bit(goal));
      mate.Put(best->color, best->role, goal);
    }
  }
  return total;
}

}  // namespace

bool PlanHordePattern(const Position& pos, int boldness, Rng& rng, Plan& plan) {
  const std::optional<Position> pattern = HordeMatingPattern(pos, kWhite);
  if (!pattern) return false;
  const Bitboard walls = FindWalls(pos);
  Squad squad(pos, walls, boldness, rng);
  for (Color color : kColors) {
    squad.EnlistPieces(color);
    squad.EnlistRunners(color, 3, {kQueen, kRook, kKnight, kBishop});
    squad.EnlistPawns(color, pos.Men(color, kPawn));
  }
  std::optional<int> least;
  for (Symmetry symmetry : std::span(kSymmetries).first(pattern->Men(kPawn) ? 2 : 8)) {
    Plan draft;
    Position mate;
    mate.turn = kBlack;
    const std::optional<int> cost = Cast(*pattern, symmetry, squad, draft, mate);
    if (!cost || (least && *cost >= *least)) continue;
    // Of two checkers, either may be the one that moves last.
    if (!SettleMate(mate, 0, draft)) {
      if (draft.size < 3 || draft.errands[2].color != kWhite) continue;
      std::swap(draft.errands[1], draft.errands[2]);
      if (!SettleMate(mate, 0, draft)) continue;
    }
    draft.walls = walls & ~draft.keep_empty;
    for (const Errand& errand : draft.Errands()) draft.walls &= ~Bit(errand.from);
    plan = draft;
    least = cost;
  }
  return least.has_value();
}

}  // namespace flagfall
