#include "adjudicator/prover/wins/guided/plan.h"

namespace flagfall {

bool SettleMate(const Position& mate, Bitboard walls, Plan& plan) {
  const Color loser = mate.turn;
  const Color winner = Opponent(loser);
  const Square king = mate.King(loser);
  const Bitboard occupied = mate.Occupied();
  Task& last = plan.tasks[1];
  const Square post = First(last.goal);

  // The last piece waits a move away, where it does not check yet and masks any other check.
  Bitboard waiting = last.role == kPawn
                         ? Forward(loser, last.goal)
                         : Attacks(last.role, winner, post, occupied) & ~occupied &
                               ~Attacks(last.role, winner, king, occupied ^ last.goal);
  const Bitboard checkers = mate.NonKingAttackers(king, winner, occupied);
  Bitboard lines = checkers;
  for (Square checker : Squares(checkers)) {
    lines |= Between(checker, king);
    if (checker != post) waiting &= Between(checker, king);
  }
  if (!waiting) return false;
  last.goal = waiting;

  plan.target = kNoSquare;
  plan.walls = walls & occupied;
  plan.keep_empty = (occupied & ~walls) | lines;
  // Nothing parries a double check.
  plan.keep_unattacked[loser] = (Several(checkers) ? 0 : lines) | mate.Men(winner, kKing);
  plan.keep_unattacked[winner] = Bit(king);
  for (const Task& task : plan.Tasks().subspan(2)) {
    if (task.color != winner) continue;
    const Square from = First(task.goal);
    for (Square flight : Squares(Attacks(task.role, winner, from, occupied) & KingAttacks(king))) {
      plan.keep_empty |= Between(from, flight);
    }
  }
  return true;
}

}  // namespace flagfall
