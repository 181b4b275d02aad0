#include "adjudicator/prover/proofs/flight_cover.h"

#include <algorithm>

#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {

void FlightCover::AddBlocker(Bitboard region) {
  overflowed_ |= blocker_count_ == kMostMen;
  if (!overflowed_) blockers_[blocker_count_++] = region;
}

void FlightCover::AddAttacker(const Regions& regions) {
  overflowed_ |= attacker_count_ == kMostMen;
  if (overflowed_) return;
  attackers_[attacker_count_++] = regions;
  attackable_ |= PawnSetAttacks(winner_, regions[kPawn]);
  for (Role role : {kKnight, kBishop, kRook, kQueen, kKing}) {
    if (regions[role]) attackable_ |= Steps(role, regions[role]) | regions[role];
  }
}

bool FlightCover::MayCheckAndClose(Square king, Bitboard flights) {
  return overflowed_ || (MayClose(king, flights) && MayAttack(king, flights, 0, 0));
}

bool FlightCover::MayClose(Square king, Bitboard flights) {
  king_ = king;
  steps_ = 0;
  return overflowed_ || MayFill(flights, 0, 0);
}

bool FlightCover::MayAttack(Square target, Bitboard flights, uint64_t busy_attackers,
                            uint64_t busy_blockers) {
  const Regions* last_tried = nullptr;
  for (int index = 0; index < attacker_count_; ++index) {
    const Regions& regions = attackers_[index];
    if ((busy_attackers >> index & 1) || (last_tried && *last_tried == regions)) continue;
    last_tried = &regions;
    for (Role role : kRoles) {
      Bitboard posts = regions[role] & ~Bit(king_);
      if (role == kKing) posts &= ~KingAttacks(king_);
      if (!posts) continue;
      // No post is worth trying if an earlier one closed as much.
      std::array<Bitboard, 32> tried;
      Bitboard* tried_end = tried.data();
      for (Square post : Squares(posts & Attacks(role, Opponent(winner_), target, walls_))) {
        const Bitboard left = flights & ~Attacks(role, winner_, post, walls_);
        if (std::any_of(tried.data(), tried_end, [left](Bitboard was) { return !(was & ~left); })) {
          continue;
        }
        *tried_end++ = left;
        if (MayFill(left, busy_attackers | uint64_t{1} << index, busy_blockers)) return true;
      }
    }
  }
  return false;
}

bool FlightCover::MayFill(Bitboard flights, uint64_t busy_attackers, uint64_t busy_blockers) {
  if (!flights || ++steps_ > kMostSteps) return true;
  // The squares that only a blocker can close fail soonest.
  const Square flight = First(flights & ~attackable_ ? flights & ~attackable_ : flights);
  Bitboard last_tried = 0;
  for (int index = 0; index < blocker_count_; ++index) {
    const Bitboard region = blockers_[index] & flights;
    if ((busy_blockers >> index & 1) || !Has(region, flight) || region == last_tried) continue;
    last_tried = region;
    if (MayFill(flights ^ Bit(flight), busy_attackers, busy_blockers | uint64_t{1} << index)) {
      return true;
    }
  }
  return MayAttack(flight, flights, busy_attackers, busy_blockers);
}

}  // namespace flagfall
