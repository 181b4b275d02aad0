#include "adjudicator/prover/proofs/forced_lines.h"

#include <utility>

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/proofs/blockade.h"
#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {
namespace {

// Counts the moves, but the promotions of one pawn on one square as one.
struct Choices : MoveCounter {
  static constexpr int kFewMoves = 3;
  static constexpr int kFewReplies = 2;
  static constexpr int kFewPawnMoves = 4;

  void AddPawns(Bitboard targets, int /*step*/) { pawn_moves += Count(targets); }
  void AddPromotions(Bitboard targets, int step, Role role) {
    if (role == kQueen) AddPawns(targets, step);
  }
  bool Satisfied() const { return count > 0 && count + pawn_moves > kFewMoves; }

  bool IsEmpty() const { return count + pawn_moves == 0; }
  // Pawn moves run out, so a side that has no others may have more of them.
  bool IsNarrow(int few) const { return count + pawn_moves <= (count == 0 ? kFewPawnMoves : few); }

  int pawn_moves = 0;
  bool in_check = false;
};

bool HasDistantRunner(const Position& pos, Color color) {
  const Color enemy = Opponent(color);
  const Bitboard obstructed =
      FloodForward(enemy, Forward(enemy, pos.Men(kPawn) | pos.Men(color)), kAllSquares);
  return pos.Men(color, kPawn) & ~obstructed & Forward(enemy, ~pos.Occupied() & ~kBackRanks);
}

// Some of the legal moves of a side that is not in check, found without a loop: the single steps
// of the men that no line joins to their king.
Choices EvidentChoices(const Position& pos) {
  const Color us = pos.turn;
  const Square king = pos.King(us);
  const Bitboard empty = ~pos.Occupied();
  const Bitboard men = pos.Men(us) & ~(BishopRays(king) | RookRays(king));
  Choices choices;
  choices.pawn_moves = Count(Forward(us, men & pos.Men(kPawn)) & empty);
  choices.count = Count(empty & (KnightSetAttacks(men & pos.Men(kKnight)) |
                                 DiagonalSteps(men & pos.DiagonalSliders()) |
                                 StraightSteps(men & pos.StraightSliders())));
  return choices;
}

// Exact while they are no more than `few`.
template <typename V>
[[gnu::flatten]] Choices ChoicesIn(const Position& pos, int few, bool in_check) {
  if constexpr (!kIsOneOf<V, Antichess, Horde, RacingKings>) {
    if (!in_check && !V::SuddenEnding(pos).IsOver()) {
      const Choices evident = EvidentChoices(pos);
      if (!evident.IsNarrow(few)) return evident;
    }
  }
  Choices choices;
  choices.in_check = in_check;
  GenerateMoves<V>(pos, choices);
  return choices;
}

template <typename V>
Choices ChoicesIn(const Position& pos) {
  return ChoicesIn<V>(pos, Choices::kFewMoves, V::Checkers(pos, pos.turn) != 0);
}

}  // namespace

template <typename V>
class ForcedLines::Search {
 public:
  Search(PositionTable& table, const Goal& goal, Budget& budget)
      : table_(table), goal_(goal), budget_(budget) {}

  void Analyze(const Position& pos, Analysis& analysis) {
    const Choices choices = ChoicesIn<V>(pos);
    if (choices.IsEmpty() && EndingWithoutMoves<V>(pos).IsWonBy(goal_.winner)) {
      return analysis.Conclude(Reason::kAlreadyWon);
    }
    analysis.proof.material_rule = InsufficientMaterial(pos, goal_.winner);
    if (analysis.proof.material_rule != MaterialRule::kNone) {
      return analysis.Conclude(Reason::kMaterial);
    }
    if (choices.IsEmpty()) return analysis.Conclude(Reason::kGameOver);
    if (goal_.IsPastLimit(pos)) return analysis.Conclude(Reason::kMoveLimit);
    if (LooksBlocked(pos, goal_.winner) && ProveBlockade(pos, goal_.winner, &analysis.proof)) {
      return analysis.Conclude(Reason::kBlockade);
    }
    if (!IsTight(pos, choices) || !AllLinesFail(pos)) return;
    analysis.proof.positions = visited_;
    analysis.Conclude(met_limit_ ? Reason::kMoveLimit : Reason::kForcedLines);
  }

 private:
  bool IsTight(const Position& pos, const Choices& choices) const {
    if (choices.IsNarrow(Choices::kFewMoves) || choices.in_check) return true;
    if (goal_.move_limit > 0 && pos.halfmove_clock + 2 >= goal_.move_limit) return true;
    if constexpr (kIsOneOf<V, Antichess>) return false;
    Position passed = pos;
    passed.turn = Opponent(pos.turn);
    passed.en_passant = kNoSquare;
    const Choices replies = ChoicesIn<V>(passed, Choices::kFewReplies, false);
    if (replies.IsEmpty()) return true;
    // Pawn moves multiply the positions, and a pawn with a free file brings freedom in the end.
    return replies.IsNarrow(Choices::kFewReplies) && choices.pawn_moves <= Choices::kFewPawnMoves &&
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
      const Choices choices = ChoicesIn<V>(next);
      if (choices.IsEmpty()) {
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
      if (!IsTight(next, choices)) return false;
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

void ForcedLines::Analyze(const Position& pos, const Goal& goal, Budget& budget,
                          Analysis& analysis) {
  WithPolicy(pos.variant,
             [&]<typename V>(V) { Search<V>(table_, goal, budget).Analyze(pos, analysis); });
}

}  // namespace flagfall
