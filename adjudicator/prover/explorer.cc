#include "adjudicator/prover/explorer.h"

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/proofs/blockade.h"
#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {
extern int K[20];

void Explorer::Start(const Position& root, const Goal& goal) {
  goal_ = goal;
  met_limit_ = false;
  steering_credit_ = 0;
  attempts_ = 0;
  local_ = {};
  global_ = {};
  table_.Reset(goal.move_limit > 0);
  queue_.Reset();
  queue_.Push(0, table_.Add(root, PositionTable::kNone, {}));
}

int Explorer::Rank(const Position& pos) {
  const Color winner = goal_.winner;
  const uint32_t structure =
      MixBits(pos.Men(kPawn), Count(pos.Men(kWhite)) * 64 + Count(pos.Men(kBlack))) >> 40;
  int rarest_global = 0xffff;
  int rarest_local = 0xffff;
  for (Role role : kRoles) {
    for (Square square : Squares(pos.Men(role))) {
      const int atom = ((pos.turn * 2 + Has(pos.Men(kWhite), square)) * 6 + role) * 64 + square;
      uint16_t& global = global_[atom];
      rarest_global = std::min<int>(rarest_global, global);
      global += global != 0xffff;
      if (role == kPawn) continue;
      uint16_t& local = local_[(structure + atom) % local_.size()];
      rarest_local = std::min<int>(rarest_local, local);
      local += local != 0xffff;
    }
  }
  int rank = 200 + K[0] * std::bit_width<unsigned>(rarest_global) +
             K[1] * std::bit_width<unsigned>(rarest_local);
  if (pos.variant == Variant::kAntichess) return rank + 8 * Count(pos.Men(winner));
  if (pos.variant == Variant::kHorde && winner == kBlack) return rank + 8 * Count(pos.Men(kWhite));
  const Color loser = goal_.loser();
  const Bitboard pawns = pos.Men(winner, kPawn);
  const Bitboard stopped = FloodForward(loser, pos.Men(loser, kPawn), kAllSquares);
  const int majors = Count(pos.Men(winner) & pos.StraightSliders());
  rank -= K[2] * std::min(2, Count(pawns & ~stopped) + majors) + K[3] * std::min(1, majors);
  rank -= K[4] * Count(pos.Men(winner)) + K[5] * Count(pos.Men(loser));
  return rank + 8 * pos.checks_needed[winner];
}

template <typename V>
Explorer::Outcome Explorer::Explore(uint64_t until, Dice& dice, Budget& budget,
                                    std::vector<Move>& line) {
  while (!queue_.empty()) {
    if (budget.spent() >= until || budget.IsUsedUp()) return Outcome::kPaused;
    const uint32_t index = queue_.Pop();
    const PositionTable::Node& node = table_[index];
    const Position& pos = node.pos;
    const bool changed = index == 0 || FollowsIrreversibleMove(pos);
    if (changed) {
      budget.Spend(2);
      if (ProveBlockade(pos, goal_.winner)) continue;
    }
    MoveList moves;
    GenerateMoves<V>(pos, moves);
    if (moves.empty()) continue;
    if (steering_credit_ >= (changed ? 0 : K[6])) {
      const uint64_t before = budget.spent();
      if (steering_.FindWin(pos, goal_, dice.Roll(1 + std::bit_width<unsigned>(++attempts_)), dice,
                            budget, line)) {
        table_.PrependLine(index, line);
        return Outcome::kWon;
      }
      budget.Spend(4);
      steering_credit_ -= (budget.spent() - before) * (K[7] + attempts_ / K[8]);
    }
    if (!table_.MakeRoom(moves.size(), budget)) return Outcome::kOutOfMemory;
    budget.Spend(moves.size());
    steering_credit_ += moves.size();
    for (Move move : moves) {
      const Position next = After<V>(pos, move);
      const uint32_t child = table_.Add(next, index, move);
      if (child == PositionTable::kNone) continue;
      const bool may_be_over = kIsOneOf<V, Antichess> || V::SuddenEnding(next).IsOver() ||
                               (pos.turn == goal_.winner && V::Checkers(next, next.turn));
      if (may_be_over && EndingUnder<V>(next).IsWonBy(goal_.winner)) {
        table_.PrependLine(child, line);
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

Explorer::Outcome Explorer::Resume(uint64_t until, Dice& dice, Budget& budget,
                                   std::vector<Move>& line) {
  return WithPolicy(table_[0].pos.variant,
                    [&]<typename V>(V) { return Explore<V>(until, dice, budget, line); });
}

}  // namespace flagfall
