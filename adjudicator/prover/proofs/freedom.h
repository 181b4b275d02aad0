// Guesses whether a position is tight: somebody has so little choice that following every line may
// prove something. A wrong guess costs time or a quick proof, and never makes an answer wrong.
#pragma once

#include <array>

#include "adjudicator/board/policy.h"
#include "adjudicator/prover/proofs/choices.h"
#include "adjudicator/prover/proofs/regions.h"
#include "adjudicator/prover/search/goal.h"

namespace flagfall {

// What is known of a position before its moves are listed.
template <typename V>
class Freedom {
 public:
  Freedom(const Position& pos, bool in_check) : pos_(pos), in_check_(in_check) {
    if (in_check) {
      moves_ = CountChoices<V>(pos, 0);
      return;
    }
    const std::array<Choices, 2> evident = EvidentChoices<V>(pos);
    moves_ = evident[pos.turn];
    evident_replies_ = evident[Opponent(pos.turn)];
    if (moves_.IsNarrow(Choices::kFewMoves)) {
      moves_ = ChoicesBeyond<V>(moves_, pos, pos.turn, Choices::kFewMoves);
    }
  }

  // Exact, unlike the rest.
  bool HasNoMove() const { return moves_.IsEmpty(); }

  bool IsTight(const Goal& goal) const {
    if (in_check_ || moves_.IsNarrow(Choices::kFewMoves) || goal.IsNearLimit(pos_, 2)) return true;
    if constexpr (V::kTraits.compulsory_captures) return false;
    // A rook or queen at large needs only one harmless move of the opponent to loosen any grip.
    const Color opponent = Opponent(pos_.turn);
    const Bitboard pushes = Forward(opponent, pos_.Men(opponent, kPawn));
    const bool at_large = HasMajorAtLarge<V>(pos_, pos_.turn) &&
                          !(PawnSetAttacks(opponent, pushes) & pos_.Men(pos_.turn, kKing));
    const int few = at_large ? 0 : Choices::kFewReplies;
    if (at_large ? !evident_replies_.IsEmpty() : !evident_replies_.IsNarrow(few)) return false;
    const Choices replies = ChoicesBeyond<V>(evident_replies_, pos_, opponent, few);
    if (replies.IsEmpty() || at_large) return replies.IsEmpty();
    // Pawn moves multiply the positions, and a pawn with a free file brings freedom in the end.
    return replies.IsNarrow(few) && moves_.pawn_moves <= Choices::kFewPawnMoves &&
           !(replies.pawn_moves && HasDistantRunner(opponent));
  }

 private:
  bool HasDistantRunner(Color color) const {
    const Color enemy = Opponent(color);
    const Bitboard obstructed = FileAhead(enemy, pos_.Men(kPawn) | pos_.Men(color));
    return pos_.Men(color, kPawn) & ~obstructed & Forward(enemy, ~pos_.Occupied() & ~kBackRanks);
  }

  const Position& pos_;
  const bool in_check_;
  Choices moves_;
  Choices evident_replies_;
};

}  // namespace flagfall
