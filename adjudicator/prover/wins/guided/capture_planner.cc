#include "adjudicator/prover/proofs/regions.h"
#include "adjudicator/prover/wins/guided/candidates.h"
#include "adjudicator/prover/wins/guided/planner.h"

namespace flagfall {
namespace {

class CapturePlanner {
 public:
  CapturePlanner(const Position& pos, Color winner, int attempt, Rng& rng, Plan& plan)
      : pos_(pos),
        winner_(winner),
        loser_(Opponent(winner)),
        walls_(FindWalls(pos)),
        candidates_(pos, walls_, attempt, rng),
        plan_(plan) {
    for (Color color : kColors) {
      candidates_.AddPieces(color);
      candidates_.AddRunners(color, 2, {kQueen});
      candidates_.AddPawns(color, pos.Men(color, kPawn));
    }
  }

  // An explosion beside the king.
  bool PlanStrike() {
    Candidate& king = candidates_.King(loser_);
    const Travel& walk = candidates_.TravelOf(king);
    for (int moves = 0; moves <= Travel::kFarthest && kWeights.per_move * moves < best_cost_;
         ++moves) {
      const Bitboard spots = walk.Within(moves) & ~walk.Within(moves - 1) & walk.Region();
      const Bitboard targets = KingSetAttacks(spots) & ~KingSetAttacks(walk.Within(moves - 1));
      for (Square target : Squares(targets)) {
        Consider(target, kWeights.per_move * moves, Bit(First(spots & KingAttacks(target))),
                 kAllSquares);
      }
    }
    return Finish();
  }

  // A capture that brings one of the winner's pawns nearer to a free file, or fills its pocket.
  bool PlanRelease() {
    const Bitboard pawns = pos_.Men(winner_, kPawn);
    const Bitboard stoppers = pos_.Men(loser_, kPawn);
    const Bitboard ahead = FloodForward(winner_, pawns, kAllSquares);
    const bool pockets = pos_.traits().drops;
    if (!pawns && !pockets) return false;
    for (Square target :
         Squares(pos_.Men(loser_) & ~pos_.Men(kKing) & (pockets ? kAllSquares : walls_))) {
      const bool frees = Has(ahead, target) || pockets;
      if (frees || Several(stoppers))
        Consider(target, frees ? 0 : kWeights.idle_capture, 0, kAllSquares);
    }
    const Bitboard free_files = ~FloodForward(loser_, stoppers, kAllSquares);
    const Bitboard paths = FloodForward(winner_, pawns, ~walls_);
    for (Square target : Squares(PawnSetAttacks(winner_, paths) & free_files & ~walls_)) {
      Consider(target, 0, 0, pawns);
    }
    return Finish();
  }

 private:
  struct Part {
    const Candidate* candidate = nullptr;
    Bitboard goal = 0;
    int cost = 1000;
  };

  Part Cheapest(Color color, Square target, Bitboard allowed, Bitboard barred) {
    Part best;
    for (Candidate& candidate : candidates_.Of(color)) {
      if (candidate.from == kNoSquare || !Has(allowed, candidate.from)) continue;
      if (candidate.role == kKing &&
          (color == loser_ || pos_.traits().explosions ||
           !Has(OpenSquares(pos_, walls_ & ~Bit(target), color, kKing), target))) {
        continue;
      }
      if (color == loser_ && Has(walls_, target) && candidate.from != target) continue;
      Bitboard goal =
          color == loser_ ? Bit(target) : Attacks(candidate.role, loser_, target, walls_ | barred);
      goal &= candidates_.TravelOf(candidate).Region();
      // Where it would give check, it could not wait.
      if (color == winner_ && barred)
        goal &= ~barred & ~Attacks(candidate.role, loser_, First(barred), walls_ | Bit(target));
      if (!goal) continue;
      const int cost = candidates_.Cost(candidate, goal);
      if (cost < best.cost) best = {&candidate, goal, cost};
    }
    return best;
  }

  void Consider(Square target, int cost, Bitboard king_spot, Bitboard captors) {
    if (Has(walls_ & pos_.Men(winner_), target)) return;
    const Part victim = Cheapest(loser_, target, kAllSquares, 0);
    if (!victim.candidate || cost + victim.cost >= best_cost_) return;
    const Part captor = Cheapest(winner_, target, captors, king_spot);
    if (!captor.candidate || cost + victim.cost + captor.cost >= best_cost_) return;
    best_cost_ = cost + victim.cost + captor.cost;
    plan_.size = 0;
    plan_.Add(*victim.candidate, victim.goal);
    plan_.Add(*captor.candidate, captor.goal);
    if (king_spot) plan_.Add(candidates_.King(loser_), king_spot);
    plan_.target = target;
    plan_.strikes_king = king_spot != 0;
    plan_.keep_empty = Bit(target) | king_spot;
    plan_.keep_unattacked[winner_] = king_spot;
    plan_.keep_unattacked[loser_] = captor.candidate->role == kKing ? Bit(target) : 0;
    // An explosion must spare the winner's king.
    if (king_spot) plan_.keep_empty |= KingAttacks(target);
  }

  bool Finish() {
    plan_.walls = walls_;
    for (const Task& task : plan_.Tasks()) {
      if (task.goal != Bit(task.from)) plan_.walls &= ~Bit(task.from);
    }
    return plan_.size > 0;
  }

  const Position& pos_;
  const Color winner_;
  const Color loser_;
  const Bitboard walls_;
  Candidates candidates_;
  Plan& plan_;
  int best_cost_ = 1000;
};

}  // namespace

bool PlanStrike(const Position& pos, Color winner, int attempt, Rng& rng, Plan& plan) {
  plan = {};
  return CapturePlanner(pos, winner, attempt, rng, plan).PlanStrike();
}

bool PlanRelease(const Position& pos, Color winner, int attempt, Rng& rng, Plan& plan) {
  plan = {};
  return CapturePlanner(pos, winner, attempt, rng, plan).PlanRelease();
}

}  // namespace flagfall
