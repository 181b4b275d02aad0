#include "adjudicator/verifier/cloud_step.h"

#include "adjudicator/base/status.h"
#include "adjudicator/verifier/fen.h"

namespace flagfall::verifier {
namespace {

// What the pieces of a swarm attack, were there no pieces but the known ones. For a wild swarm that
// holds the pushes of its pawns, and the pawns beside them that they might take en passant.
Squares AttacksOf(const Swarm& swarm, const Position& known) {
  const auto as = [&](Role role) {
    return Attacks(swarm.color, role, swarm.region, known.Occupied());
  };
  return swarm.role ? as(*swarm.role) : as(kQueen) | as(kKnight);
}

Cloud WithOneFewer(Cloud cloud, size_t swarm) {
  --cloud[swarm].count;
  return cloud;
}

// The squares from which the side to move may be in check. There was no check before the last move,
// so a piece of the cloud gives one only along a line through a square that was just vacated.
Squares CheckSquares(const Position& known, const Cloud& cloud, Squares vacated) {
  const Squares king = known.King(known.turn);
  Squares squares = Checkers(known, known.turn, known.Occupied());
  if (Around(king) & known.Royals()) return squares;
  for (const Swarm& swarm : cloud) {
    if (swarm.color == known.turn) continue;
    for (Squares post : Each{swarm.region & AttacksOf({known.turn, swarm.role, 1, king}, known)}) {
      if (vacated == kEverywhere || (Between(king, post) & vacated)) squares |= post;
    }
  }
  return squares;
}

// `vacated` has the squares that the move emptied, or is everywhere if any check may be new.
absl::Status CheckSuccessor(const CloudStep& step, Position known, Cloud cloud, Squares vacated) {
  if (!step.meter.Spend(3 + cloud.size() / 4)) return step.meter.status();
  cloud = Trimmed(cloud, known);
  const Color mover = Other(known.turn);
  const Color winner = step.winner;
  const Color loser = Other(winner);
  if (known.variant == Variant::kAtomic && Count(known.Royals()) < 2) {
    return mover == winner && known.King(winner) ? Invalid("may win") : absl::OkStatus();
  }
  Squares may_be_occupied = known.Occupied();
  bool winner_has_piece = known.colors[winner] & ~known.Royals();
  for (const Swarm& swarm : cloud) {
    may_be_occupied |= swarm.region;
    winner_has_piece |= swarm.color == winner;
  }
  // The move is illegal if it leaves a check that no piece of the cloud can screen.
  if (Checkers(known, mover, may_be_occupied)) return absl::OkStatus();

  const bool hill = known.variant == Variant::kKingOfTheHill;
  if (mover == winner) {
    // The horde's swarms may all have been taken.
    if (!known.colors[loser] || (hill && (known.King(winner) & kHill))) return Invalid("may win");
    if (const Squares squares = CheckSquares(known, cloud, vacated)) {
      const bool last_check =
          known.variant == Variant::kThreeCheck && known.checks_to_give[winner]-- <= 1;
      if (last_check || step.may_be_mate(known, cloud, squares)) return Invalid("may win");
    }
  }
  // No win comes once the loser is on the hill, or a side that has to give check has only its king.
  const bool needs_piece = !hill && known.variant != Variant::kCrazyhouse && known.King(loser);
  if ((hill && (known.King(loser) & kHill)) || (needs_piece && !winner_has_piece)) {
    return absl::OkStatus();
  }
  if (step.is_listed(known, cloud)) return absl::OkStatus();
  return Invalid("leaves the listed states, for ", Describe(known));
}

absl::Status CheckMove(const CloudStep& step, const Position& known, Move move, const Cloud& cloud,
                       Squares vacated) {
  if (move.to & known.Royals()) return absl::OkStatus();
  Position next = Play(known, move);
  next.checks_to_give = known.checks_to_give;
  vacated |= known.Occupied() & ~next.Occupied();
  // An explosion may clear squares in the cloud too, and kings that part reveal old attacks.
  const bool takes = known.colors[next.turn] != next.colors[next.turn];
  if (known.variant == Variant::kAtomic && (takes || move.role == kKing)) vacated = kEverywhere;
  return CheckSuccessor(step, next, cloud, vacated);
}

// By a piece of a swarm that is not wild. It makes no difference where that piece comes from.
absl::Status CheckCapturesOn(const CloudStep& step, Squares target, const Position& known,
                             const Cloud& cloud) {
  absl::Status status;
  for (size_t index = 0; index < cloud.size(); ++index) {
    const Swarm& swarm = cloud[index];
    if (swarm.color != known.turn || !swarm.role) continue;
    const Squares from =
        Lowest(swarm.region & Attacks(swarm.color, *swarm.role, target, known.Occupied()));
    if (!from) continue;
    Position with_captor = known;
    with_captor.Put(swarm.color, *swarm.role, from);
    status.Update(CheckMove(step, with_captor, {from, target, *swarm.role},
                            WithOneFewer(cloud, index), kEverywhere));
  }
  return status;
}

}  // namespace

Cloud Trimmed(const Cloud& cloud, const Position& known) {
  Cloud trimmed;
  for (Swarm swarm : cloud) {
    swarm.region &= ~known.Occupied();
    if (swarm.region && (swarm.count > 0 || !swarm.role)) trimmed.push_back(swarm);
  }
  return trimmed;
}

// The cloud might obstruct no move, and might screen either king.
absl::Status CheckMoves(const CloudStep& step, const Position& known, const Cloud& cloud) {
  const Color us = known.turn;
  const bool has_effects = CapturesHaveEffects(known.variant);
  absl::Status status;
  for (Move move : CandidateMoves(known)) status.Update(CheckMove(step, known, move, cloud, 0));

  Position passed = known;
  passed.turn = Other(us);
  passed.en_passant = 0;
  for (size_t index = 0; index < cloud.size() && status.ok(); ++index) {
    const Swarm& swarm = cloud[index];
    if (swarm.color != us) {
      // A piece of the swarm is taken. For all but a pawn that is as a rule like a quiet move, as
      // the swarm's count is only an upper bound.
      const Squares by_pawns = Steps(us, kPawn, known.Pieces(us, kPawn));
      for (Squares square : Each{swarm.region & (has_effects ? kEverywhere : by_pawns)}) {
        Position with_prey = known;
        with_prey.en_passant = 0;
        with_prey.Put(swarm.color, swarm.role.value_or(kKnight), square);
        const Cloud rest = Trimmed(WithOneFewer(cloud, index), with_prey);
        const Squares passer = swarm.role ? 0 : Ahead(swarm.color, square);
        for (Move move : CandidateMoves(with_prey)) {
          if (move.to != square || !(has_effects || (move.from & known.roles[kPawn]))) continue;
          status.Update(CheckMove(step, with_prey, move, rest, passer));
        }
        if (has_effects) status.Update(CheckCapturesOn(step, square, with_prey, rest));
      }
      continue;
    }
    // A quiet move of the swarm only makes its region wider. So does a wild swarm's capture, which
    // removes the victim too.
    const Squares targets = AttacksOf(swarm, known);
    Cloud wider = cloud;
    wider[index].region |= targets;
    status.Update(CheckSuccessor(step, passed, wider, kEverywhere));
    for (Squares victim :
         Each{swarm.role ? 0 : targets & known.colors[Other(us)] & ~known.Royals()}) {
      Position next = passed;
      next.Remove(victim);
      status.Update(CheckSuccessor(step, next, wider, kEverywhere));
    }
  }
  for (Squares victim : Each{known.colors[Other(us)]}) {
    status.Update(CheckCapturesOn(step, victim, known, cloud));
  }
  return status;
}

}  // namespace flagfall::verifier
