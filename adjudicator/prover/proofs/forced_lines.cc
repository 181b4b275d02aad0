#include "adjudicator/prover/proofs/forced_lines.h"

#include <utility>

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/proofs/blockade.h"
#include "adjudicator/prover/proofs/choices.h"
#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {
namespace {

bool HasDistantRunner(const Position& pos, Color color) {
  const Color enemy = Opponent(color);
  const Bitboard obstructed =
      FloodForward(enemy, Forward(enemy, pos.Men(kPawn) | pos.Men(color)), kAllSquares);
  return pos.Men(color, kPawn) & ~obstructed & Forward(enemy, ~pos.Occupied() & ~kBackRanks);
}

// What is known of a position before its moves are listed. `moves` is empty only if there are none.
template <typename V>
struct Freedom {
  explicit Freedom(const Position& pos) : in_check(V::Checkers(pos, pos.turn) != 0) {
    if (!in_check) {
      const std::array<Choices, 2> evident = EvidentChoices<V>(pos);
      moves = evident[pos.turn];
      evident_replies = evident[Opponent(pos.turn)];
    }
    if (moves.IsNarrow(Choices::kFewMoves)) {
      moves = CountChoices<V>(pos, in_check ? 0 : Choices::kFewMoves);
    }
  }

  bool in_check;
  Choices moves;
  Choices evident_replies;
};

}  // namespace

template <typename V>
class ForcedLines::Search {
 public:
  Search(PositionTable& table, const Goal& goal, Budget& budget)
      : table_(table), goal_(goal), budget_(budget) {}

  Analysis Analyze(const Position& pos) {
    const Freedom<V> freedom(pos);
    const Ending ending = freedom.moves.IsEmpty() ? EndingWithoutMoves<V>(pos) : Ending{};
    if (ending.IsWonBy(goal_.winner)) return {Win{}};
    const MaterialRule rule = InsufficientMaterial(pos, goal_.winner);
    if (rule != MaterialRule::kNone) return {MaterialProof{rule}};
    if (ending.IsOver()) return {GameOverProof{ending}};
    if (goal_.IsPastLimit(pos)) return {MoveLimitProof{}};
    if (LooksBlocked(pos, goal_.winner)) {
      if (const auto proof = ProveBlockade(pos, goal_.winner)) return {*proof};
    }
    if (!IsTight(pos, freedom) || !AllLinesFail(pos)) return {Undetermined::kNoProof};
    if (met_limit_) return {MoveLimitProof{visited_}};
    return {ForcedLinesProof{visited_}};
  }

 private:
  bool IsTight(const Position& pos, const Freedom<V>& freedom) const {
    if (freedom.in_check || freedom.moves.IsNarrow(Choices::kFewMoves)) return true;
    if (goal_.move_limit > 0 && pos.halfmove_clock + 2 >= goal_.move_limit) return true;
    if constexpr (kIsOneOf<V, Antichess>) return false;
    if (!freedom.evident_replies.IsNarrow(Choices::kFewReplies)) return false;
    const Position passed = AfterPassing(pos);
    const Choices replies = CountChoices<V>(passed, Choices::kFewReplies);
    if (replies.IsEmpty()) return true;
    // Pawn moves multiply the positions, and a pawn with a free file brings freedom in the end.
    return replies.IsNarrow(Choices::kFewReplies) &&
           freedom.moves.pawn_moves <= Choices::kFewPawnMoves &&
           !(replies.pawn_moves && HasDistantRunner(pos, passed.turn));
  }

  // Breadth first, so that a loose position near the root is met early.
  bool AllLinesFail(const Position& root) {
    if (!ExpandsTightly(root)) return false;
    for (uint32_t index = 0; has_table_ && index < table_.size(); ++index) {
      if (!ExpandsTightly(table_[index].pos)) return false;
    }
    return true;
  }

  // Whether every move leads to a dead end or to another tight position, which is then queued.
  bool ExpandsTightly(const Position& pos) {
    MoveList moves;
    GenerateMoves<V>(pos, moves);
    const bool unsettled = pos.en_passant != kNoSquare || V::Checkers(pos, pos.turn);
    for (Move move : moves) {
      const Position next = After<V>(pos, move);
      budget_.Spend();
      if (++visited_ > kMostPositions) return false;
      const Freedom<V> freedom(next);
      if (freedom.moves.IsEmpty()) {
        if (EndingWithoutMoves<V>(next).IsWonBy(goal_.winner)) return false;
        continue;
      }
      if (goal_.IsPastLimit(next)) {
        met_limit_ = true;
        continue;
      }
      if (FollowsIrreversibleMove(next) || unsettled) {
        if (goal_.LacksMaterial(next)) continue;
        if (LooksBlocked(next, goal_.winner) && ProveBlockade(next, goal_.winner)) continue;
      }
      if (!IsTight(next, freedom)) return false;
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

Analysis ForcedLines::Analyze(const Position& pos, const Goal& goal, Budget& budget) {
  return WithPolicy(pos.variant,
                    [&]<typename V>(V) { return Search<V>(table_, goal, budget).Analyze(pos); });
}

}  // namespace flagfall
