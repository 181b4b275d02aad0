#include "adjudicator/prover/proofs/outlook.h"

#include "adjudicator/prover/proofs/blockade.h"
#include "adjudicator/prover/proofs/freedom.h"

namespace flagfall {
namespace {

// The two checks that most often force play: by a queen that has to be taken, and by a pawn that
// drives the king where it cannot come back.
template <typename V>
bool IsInContactCheck(const Position& pos) {
  if (!V::kTraits.royal_king[pos.turn]) return false;
  const Square king = pos.King(pos.turn);
  return pos.Men(Opponent(pos.turn)) &
         ((KingAttacks(king) & pos.Men(kQueen)) | (PawnAttacks(pos.turn, king) & pos.Men(kPawn)));
}

// By reaching the hill, or by uncovering a check.
template <typename V>
bool MayKingStepWin(const Position& pos) {
  const Color them = Opponent(pos.turn);
  if (kIsOneOf<V, KingOfTheHill> && (KingAttacks(pos.King(pos.turn)) & KingOfTheHill::kHill)) {
    return true;
  }
  if (!V::kTraits.royal_king[them]) return false;
  const Square rival = pos.King(them);
  return pos.Snipers(rival, pos.turn) & LineThrough(rival, pos.King(pos.turn));
}

template <typename V>
[[gnu::noinline, gnu::flatten]] Outlook OutlookOfBothSides(const Position& pos, const Goal& goal) {
  if (V::Checkers(pos, pos.turn)) return Outlook::kTight;
  if (LooksBlocked(pos, goal.winner)) return Outlook::kBlocked;
  return Freedom<V>(pos, false).IsTight(goal) ? Outlook::kTight : Outlook::kOpen;
}

template <typename V>
[[gnu::noinline, gnu::flatten]] Outlook OutlookUnder(const Position& pos, const Goal& goal) {
  const Color them = Opponent(pos.turn);
  // The ending comes first, as a king may have been blown up.
  if (V::SuddenEnding(pos).IsOver() || IsInContactCheck<V>(pos) || goal.LacksMaterial(pos)) {
    return Outlook::kTight;
  }
  // The king steps, out of check if need be, and then the other side has all the choice it needs.
  if (HasMajorAtLarge<V>(pos, them) && CanKingStep<V>(pos) && !MayKingStepWin<V>(pos) &&
      !goal.IsNearLimit(pos, 3)) {
    return Outlook::kOpen;
  }
  return OutlookOfBothSides<V>(pos, goal);
}

}  // namespace

Outlook OutlookOf(const Position& pos, const Goal& goal) {
  return WithPolicy(pos.variant, [&]<typename V>(V) { return OutlookUnder<V>(pos, goal); });
}

}  // namespace flagfall
