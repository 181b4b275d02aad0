#include "adjudicator/prover/proofs/forced_lines.h"

#include <algorithm>
#include <array>
#include <utility>

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/proofs/blockade.h"
#include "adjudicator/prover/proofs/freedom.h"

namespace flagfall {
namespace {

// A guess: the pawns would be a blockade once the few that stand a step apart had met.
bool IsOneStepFromBlockade(const Position& pos, Color winner) {
  constexpr int kLeastBlockedPairs = 2;
  constexpr int kMostGaps = 2;
  const Bitboard ahead_of_white = Forward(kWhite, pos.Men(kWhite, kPawn));
  const Bitboard gaps = ahead_of_white & Forward(kBlack, pos.Men(kBlack, kPawn)) & ~pos.Occupied();
  if (!gaps || Count(gaps) > kMostGaps ||
      Count(ahead_of_white & pos.Men(kBlack, kPawn)) < kLeastBlockedPairs) {
    return false;
  }
  return std::ranges::all_of(kColors, [&](Color mover) {
    Position closed = pos;
    closed.en_passant = kNoSquare;
    closed.Remove(Forward(Opponent(mover), gaps));
    for (Square gap : Squares(gaps)) closed.Put(mover, kPawn, gap);
    return ProveBlockade(closed, winner).has_value();
  });
}

}  // namespace

template <typename V>
class ForcedLines::Search {
 public:
  Search(PositionTable& table, const Goal& goal, Budget& budget)
      : table_(table), goal_(goal), budget_(budget) {}

  [[gnu::flatten]] Analysis Analyze(const Position& pos, Outlook outlook) {
    if (outlook == Outlook::kBlocked) {
      if (goal_.IsPastLimit(pos) || !CanKingStep<V>(pos)) return AnalyzeTight(pos, true);
      if (const auto proof = ProveBlockade(pos, goal_.winner)) return {*proof};
      if (!Freedom<V>(pos, false).IsTight(goal_)) return GiveUp(pos);
    }
    return AnalyzeTight(pos, outlook == Outlook::kTight);
  }

 private:
  [[gnu::noinline, gnu::flatten]] Analysis AnalyzeTight(const Position& pos, bool tries_blockade) {
    const MaterialRule rule = InsufficientMaterial(pos, goal_.winner);
    if (rule != MaterialRule::kNone && !MayBeWon(pos)) return {MaterialProof{rule}};
    MoveList moves;
    GenerateMoves<V>(pos, moves);
    const Ending ending = moves.empty() ? EndingWithoutMoves<V>(pos) : Ending{};
    if (ending.IsWonBy(goal_.winner)) return {Win{}};
    if (rule != MaterialRule::kNone) return {MaterialProof{rule}};
    if (ending.IsOver()) return {GameOverProof{ending, pos.WayOf(ending.winner)}};
    if (goal_.IsPastLimit(pos)) return {MoveLimitProof{}};
    if (tries_blockade && LooksBlocked(pos, goal_.winner)) {
      if (const auto proof = ProveBlockade(pos, goal_.winner)) return {*proof};
    }
    if (!ExpandsTightly(pos, moves) || (has_table_ && !ExpandsQueue())) return GiveUp(pos);
    if (met_limit_) return {MoveLimitProof{visited_}};
    return {ForcedLinesProof{visited_}};
  }

  [[gnu::noinline]] Analysis GiveUp(const Position& pos) const {
    const bool is_promising =
        visited_ > kMostPositions ||
        (LooksBlocked(pos, goal_.winner) && IsOneStepFromBlockade(pos, goal_.winner));
    return {is_promising ? Undetermined::kOutOfNodes : Undetermined::kNoProof};
  }

  // False only if the winner has certainly not won: a mate needs a check.
  bool MayBeWon(const Position& pos) const {
    return V::kTraits.way_to_win[goal_.winner] != WayToWin::kMate ||
           (pos.turn != goal_.winner && V::Checkers(pos, pos.turn));
  }

  // Breadth first, so that a loose position near the root is met early.
  [[gnu::noinline, gnu::flatten]] bool ExpandsQueue() {
    for (uint32_t index = 0; index < table_.size(); ++index) {
      MoveList moves;
      GenerateMoves<V>(table_[index].pos, moves);
      if (!ExpandsTightly(table_[index].pos, moves)) return false;
    }
    return true;
  }

  // Whether every move leads to a dead end or to another tight position, which is then queued.
  [[gnu::noinline, gnu::flatten]] bool ExpandsTightly(const Position& pos, const MoveList& moves) {
    for (Move move : moves) {
      const Position next = After<V>(pos, move);
      budget_.Spend();
      if (++visited_ > kMostPositions) return false;
      if (has_table_ && table_.Contains(next)) continue;
      const bool may_be_settled = FollowsIrreversibleMove(next) || pos.en_passant != kNoSquare ||
                                  V::Checkers(pos, pos.turn);
      const bool lacks_material = may_be_settled && goal_.LacksMaterial(next);
      if (lacks_material && !MayBeWon(next)) continue;
      const Freedom<V> freedom(next, V::Checkers(next, next.turn) != 0);
      if (freedom.HasNoMove()) {
        if (EndingWithoutMoves<V>(next).IsWonBy(goal_.winner)) return false;
        continue;
      }
      if (lacks_material) continue;
      if (goal_.IsPastLimit(next)) {
        met_limit_ = true;
        continue;
      }
      if (may_be_settled && LooksBlocked(next, goal_.winner) && ProveBlockade(next, goal_.winner)) {
        continue;
      }
      if (!freedom.IsTight(goal_)) return false;
      if (!std::exchange(has_table_, true)) table_.Reset(goal_.move_limit > 0);
      if (!table_.MakeRoom(1, budget_)) return false;
      table_.Add(next, PositionTable::kNone, move);
    }
    return true;
  }

  PositionTable& table_;
  const Goal& goal_;
  Budget& budget_;
  uint32_t visited_ = 1;
  bool has_table_ = false;
  bool met_limit_ = false;
};

Analysis ForcedLines::Analyze(const Position& pos, const Goal& goal, Outlook outlook,
                              Budget& budget) {
  if (outlook == Outlook::kOpen) return {Undetermined::kNoProof};
  return WithPolicy(pos.variant, [&]<typename V>(V) {
    return Search<V>(table_, goal, budget).Analyze(pos, outlook);
  });
}

}  // namespace flagfall
