// What a search is after, and the tests that every search makes of a position.
#pragma once

#include "adjudicator/board/position.h"
#include "adjudicator/material/material.h"
#include "adjudicator/prover/analysis.h"

namespace flagfall {

// After a capture or a pawn move. Only then can material or a blockade tell anything new.
inline bool FollowsIrreversibleMove(const Position& pos) { return pos.halfmove_clock == 0; }

inline bool ChangesMaterial(const Position& pos, Move move) {
  return pos.IsCapture(move) || move.kind == MoveKind::kPromotion;
}

struct Goal {
  Color winner;
  int move_limit;  // 0 for none.

  Color loser() const { return Opponent(winner); }

  // A win on the last half-move stands, so look for that first.
  bool IsPastLimit(const Position& pos) const { return IsNearLimit(pos, 0); }
  bool IsNearLimit(const Position& pos, int plies) const {
    return move_limit > 0 && pos.halfmove_clock + plies >= move_limit;
  }
  bool LacksMaterial(const Position& pos) const {
    return InsufficientMaterial(pos, winner) != MaterialRule::kNone;
  }
};

inline Goal GoalOf(const Position& pos, const Query& query) {
  return {query.winner, HasMoveLimit(pos.variant) ? query.limits.move_limit : 0};
}

}  // namespace flagfall
