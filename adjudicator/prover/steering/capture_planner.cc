#include "adjudicator/prover/proofs/regions.h"
#include "adjudicator/prover/steering/planner.h"
#include "adjudicator/prover/steering/squad.h"

namespace flagfall {
namespace {

class CapturePlanner {
 public:
  CapturePlanner(const Position& pos, Color winner, int boldness, Rng& rng, Plan& plan)
      : pos_(pos),
        winner_(winner),
        loser_(Opponent(winner)),
        walls_(FindWalls(pos)),
        squad_(pos, walls_, boldness, rng),
        plan_(plan) {
    for (Color color : kColors) {
      squad_.EnlistPieces(color);
      squad_.EnlistRunners(color, 2, {kQueen});
      squad_.EnlistPawns(color, pos.Men(color, kPawn));
    }
  }

  // An explosion beside the king.
  bool PlanStrike() {
    Recruit& king = squad_.King(loser_);
    const Travel& walk = squad_.TravelOf(king);
    for (int moves = 0; moves <= Travel::kFarthest && 2 * moves < best_cost_; ++moves) {
      const Bitboard spots = walk.Within(moves) & ~walk.Within(moves - 1) & walk.Region();
      const Bitboard scenes = KingSetAttacks(spots) & ~KingSetAttacks(walk.Within(moves - 1));
      for (Square scene : Squares(scenes)) {
        Consider(scene, 2 * moves, Bit(First(spots & KingAttacks(scene))), kAllSquares);
      }
    }
    return Finish();
  }

  // A capture that brings one of the winner's pawns nearer to a free file, or fills its pocket.
  bool PlanRelease() {
    const Bitboard pawns = pos_.Men(winner_, kPawn);
    const Bitboard stoppers = pos_.Men(loser_, kPawn);
    const Bitboard ahead = FloodForward(winner_, pawns, kAllSquares);
    const bool pockets = pos_.variant == Variant::kCrazyhouse;
    if (!pawns && !pockets) return false;
    for (Square scene :
         Squares(pos_.Men(loser_) & ~pos_.Men(kKing) & (pockets ? kAllSquares : walls_))) {
      const bool frees = Has(ahead, scene) || pockets;
      if (frees || Several(stoppers)) Consider(scene, frees ? 0 : kIdleCapture, 0, kAllSquares);
    }
    const Bitboard free_files = ~FloodForward(loser_, stoppers, kAllSquares);
    const Bitboard paths = FloodForward(winner_, pawns, ~walls_);
    for (Square scene : Squares(PawnSetAttacks(winner_, paths) & free_files & ~walls_)) {
      Consider(scene, 0, 0, pawns);
    }
    return Finish();
  }

 private:
  static constexpr int kIdleCapture = 10;

  struct Part {
    const Recruit* recruit = nullptr;
    Bitboard goal = 0;
    int cost = 1000;
  };

  Part Cheapest(Color color, Square scene, Bitboard allowed, Bitboard barred) {
    Part best;
    for (Recruit& recruit : squad_.Of(color)) {
      if (recruit.from == kNoSquare || !Has(allowed, recruit.from)) continue;
      if (recruit.role == kKing &&
          (color == loser_ || pos_.variant == Variant::kAtomic ||
           !Has(OpenSquares(pos_, walls_ & ~Bit(scene), color, kKing), scene))) {
        continue;
      }
      if (color == loser_ && Has(walls_, scene) && recruit.from != scene) continue;
      Bitboard goal =
          color == loser_ ? Bit(scene) : Attacks(recruit.role, loser_, scene, walls_ | barred);
      goal &= squad_.TravelOf(recruit).Region();
      // Where it would give check, it could not wait.
      if (color == winner_ && barred)
        goal &= ~barred & ~Attacks(recruit.role, loser_, First(barred), walls_ | Bit(scene));
      if (!goal) continue;
      const int cost = squad_.Cost(recruit, goal);
      if (cost < best.cost) best = {&recruit, goal, cost};
    }
    return best;
  }

  void Consider(Square scene, int cost, Bitboard king_spot, Bitboard captors) {
    if (Has(walls_ & pos_.Men(winner_), scene)) return;
    const Part victim = Cheapest(loser_, scene, kAllSquares, 0);
    if (!victim.recruit || cost + victim.cost >= best_cost_) return;
    const Part captor = Cheapest(winner_, scene, captors, king_spot);
    if (!captor.recruit || cost + victim.cost + captor.cost >= best_cost_) return;
    best_cost_ = cost + victim.cost + captor.cost;
    plan_.size = 0;
    plan_.Add(*victim.recruit, victim.goal);
    plan_.Add(*captor.recruit, captor.goal);
    if (king_spot) plan_.Add(squad_.King(loser_), king_spot);
    plan_.scene = scene;
    plan_.strikes_king = king_spot != 0;
    plan_.keep_empty = Bit(scene) | king_spot;
    plan_.keep_unattacked[winner_] = king_spot;
    plan_.keep_unattacked[loser_] = captor.recruit->role == kKing ? Bit(scene) : 0;
    // An explosion must spare the winner's king.
    if (king_spot) plan_.keep_empty |= KingAttacks(scene);
  }

  bool Finish() {
    plan_.walls = walls_;
    for (const Errand& errand : plan_.Errands()) {
      if (errand.goal != Bit(errand.from)) plan_.walls &= ~Bit(errand.from);
    }
    return plan_.size > 0;
  }

  const Position& pos_;
  const Color winner_;
  const Color loser_;
  const Bitboard walls_;
  Squad squad_;
  Plan& plan_;
  int best_cost_ = 1000;
};

}  // namespace

bool PlanStrike(const Position& pos, Color winner, int boldness, Rng& rng, Plan& plan) {
  plan = {};
  return CapturePlanner(pos, winner, boldness, rng, plan).PlanStrike();
}

bool PlanRelease(const Position& pos, Color winner, int boldness, Rng& rng, Plan& plan) {
  plan = {};
  return CapturePlanner(pos, winner, boldness, rng, plan).PlanRelease();
}

}  // namespace flagfall
