#include "adjudicator/prover/proofs/forced_lines.h"

#include <algorithm>
#include <array>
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

// Where the king of `color` could step without capturing, were it that side's turn. In Atomic there
// may be more.
template <typename V>
Bitboard QuietKingSteps(const Position& pos, Color color) {
  if (!V::kTraits.royal_king[color] || !V::kTraits.checks || V::SuddenEnding(pos).IsOver())
    return 0;
  const Square king = pos.King(color);
  return KingAttacks(king) & ~pos.Occupied() &
         ~pos.AttackMap(Opponent(color), pos.Occupied() ^ Bit(king));
}

// The choices that `color`, which is not in check, has on its turn: exact if they are narrow.
// `evident` are some of them, and none is the king's.
template <typename V>
[[gnu::noinline, gnu::flatten]] Choices ChoicesBeyond(Choices evident, const Position& pos,
                                                      Color color, int few) {
  evident.piece_moves += Count(QuietKingSteps<V>(pos, color));
  if (!evident.IsNarrow(few)) return evident;
  return CountChoices<V>(color == pos.turn ? pos : AfterPassing(pos), few);
}

// What is known of a position before its moves are listed. `moves` is empty only if there are none.
template <typename V>
struct Freedom {
  Freedom(const Position& pos, bool is_checked) : in_check(is_checked) {
    if (in_check) {
      moves = CountChoices<V>(pos, 0);
      return;
    }
    const std::array<Choices, 2> evident = EvidentChoices<V>(pos);
    moves = evident[pos.turn];
    evident_replies = evident[Opponent(pos.turn)];
    if (moves.IsNarrow(Choices::kFewMoves)) {
      moves = ChoicesBeyond<V>(moves, pos, pos.turn, Choices::kFewMoves);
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

  [[gnu::flatten]] Analysis Analyze(const Position& pos) {
    if (V::Checkers(pos, pos.turn)) return AnalyzeCheck(pos);
    const Freedom<V> freedom(pos, false);
    // Most positions of real games end here.
    if (!freedom.moves.IsEmpty() && !goal_.LacksMaterial(pos) && !IsTight(pos, freedom)) {
      if (!LooksBlocked(pos, goal_.winner)) return {Undetermined::kNoProof};
      return Decide(pos, true, nullptr);
    }
    return AnalyzeTight(pos);
  }

 private:
  [[gnu::noinline, gnu::flatten]] Analysis AnalyzeCheck(const Position& pos) {
    // The king can step aside, and then both sides have plenty of other moves.
    const std::array<Choices, 2> evident = EvidentChoices<V>(pos);
    if (std::min(evident[kWhite].piece_moves, evident[kBlack].piece_moves) > Choices::kFewMoves &&
        !IsNearLimit(pos, 3) && QuietKingSteps<V>(pos, pos.turn) && !goal_.LacksMaterial(pos) &&
        !LooksBlocked(pos, goal_.winner)) {
      return {Undetermined::kNoProof};
    }
    return AnalyzeTight(pos);
  }

  [[gnu::noinline, gnu::flatten]] Analysis AnalyzeTight(const Position& pos) {
    const MaterialRule rule = InsufficientMaterial(pos, goal_.winner);
    if (rule != MaterialRule::kNone && !MayBeWon(pos)) return {MaterialProof{rule}};
    MoveList moves;
    GenerateMoves<V>(pos, moves);
    const Ending ending = moves.empty() ? EndingWithoutMoves<V>(pos) : Ending{};
    if (ending.IsWonBy(goal_.winner)) return {Win{}};
    if (rule != MaterialRule::kNone) return {MaterialProof{rule}};
    if (ending.IsOver()) return {GameOverProof{ending, pos.WayOf(ending.winner)}};
    if (goal_.IsPastLimit(pos)) return {MoveLimitProof{}};
    return Decide(pos, LooksBlocked(pos, goal_.winner), &moves);
  }

  // For a game that is not over. `moves` are given if the position is tight.
  [[gnu::noinline]] Analysis Decide(const Position& pos, bool looks_blocked,
                                    const MoveList* moves) {
    if (looks_blocked) {
      if (const auto proof = ProveBlockade(pos, goal_.winner)) return {*proof};
    }
    if (moves && AllLinesFail(pos, *moves)) {
      if (met_limit_) return {MoveLimitProof{visited_}};
      return {ForcedLinesProof{visited_}};
    }
    const bool is_promising =
        visited_ > kMostPositions || (looks_blocked && IsOneStepFromBlockade(pos, goal_.winner));
    return {is_promising ? Undetermined::kOutOfNodes : Undetermined::kNoProof};
  }

  // False only if the winner has certainly not won: a mate needs a check.
  bool MayBeWon(const Position& pos) const {
    return V::kTraits.way_to_win[goal_.winner] != WayToWin::kMate ||
           (pos.turn != goal_.winner && V::Checkers(pos, pos.turn));
  }

  bool IsNearLimit(const Position& pos, int plies) const {
    return goal_.move_limit > 0 && pos.halfmove_clock + plies >= goal_.move_limit;
  }

  bool IsTight(const Position& pos, const Freedom<V>& freedom) const {
    if (freedom.in_check || freedom.moves.IsNarrow(Choices::kFewMoves)) return true;
    if (IsNearLimit(pos, 2)) return true;
    if constexpr (V::kTraits.compulsory_captures) return false;
    if (!freedom.evident_replies.IsNarrow(Choices::kFewReplies)) return false;
    const Color opponent = Opponent(pos.turn);
    const Choices replies =
        ChoicesBeyond<V>(freedom.evident_replies, pos, opponent, Choices::kFewReplies);
    if (replies.IsEmpty()) return true;
    // Pawn moves multiply the positions, and a pawn with a free file brings freedom in the end.
    return replies.IsNarrow(Choices::kFewReplies) &&
           freedom.moves.pawn_moves <= Choices::kFewPawnMoves &&
           !(replies.pawn_moves && HasDistantRunner(pos, opponent));
  }

  // Breadth first, so that a loose position near the root is met early.
  bool AllLinesFail(const Position& root, const MoveList& root_moves) {
    if (!ExpandsTightly(root, root_moves)) return false;
    for (uint32_t index = 0; has_table_ && index < table_.size(); ++index) {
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
      const bool may_be_settled = FollowsIrreversibleMove(next) || pos.en_passant != kNoSquare ||
                                  V::Checkers(pos, pos.turn);
      const bool lacks_material = may_be_settled && goal_.LacksMaterial(next);
      if (lacks_material && !MayBeWon(next)) continue;
      const Freedom<V> freedom(next, V::Checkers(next, next.turn) != 0);
      if (freedom.moves.IsEmpty()) {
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
