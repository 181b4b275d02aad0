#include "adjudicator/prover/proofs/cloud.h"

#include <algorithm>
#include <functional>

#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {

Swarm& Cloud::Find(const Swarm& swarm) { return *std::ranges::find(swarms_, swarm); }

bool Cloud::Add(const Swarm& swarm) {
  if (size_ == swarms_.size()) return false;
  swarms_[size_++] = swarm;
  Tidy();
  return true;
}

Cloud Cloud::WithoutOneOf(const Swarm& swarm) const {
  Cloud rest = *this;
  if (!swarm.IsWild()) --rest.Find(swarm).count;
  rest.Tidy();
  return rest;
}

Cloud Cloud::WithWildOn(const Swarm& swarm, Square square) const {
  Cloud wider = *this;
  wider.Find(swarm).region |= Bit(square);
  wider.Tidy();
  return wider;
}

bool Cloud::Absorb(Position& pos, Bitboard candidates, bool as_wild) {
  bool changed = false;
  const Color us = pos.turn;
  const Bitboard enemy_king = pos.Men(Opponent(us), kKing);
  for (Square square : Squares(candidates)) {
    const Role role = Has(pos.Men(kPawn), square) ? kQueen : pos.RoleAt(square);
    // A piece that gets out only by giving check is better followed move by move.
    const Bitboard open =
        (~pos.Occupied() | (pos.Men(role) & candidates)) & ~Steps(role, enemy_king);
    const Bitboard region = Flood(role, Bit(square), open);
    const Swarm swarm =
        as_wild ? Swarm{region, us, kNoRole, kWildCount} : Swarm{region, us, role, 1};
    if (Count(region & ~pos.Occupied()) < kLeastRoom || !Add(swarm)) continue;
    pos.Remove(Bit(square));
    changed = true;
  }
  // Kings step aside anyway, and would make a new cloud with every step.
  const Bitboard open_to_swarms = ~pos.Occupied() | pos.Men(kKing);
  for (Swarm& swarm : std::span(swarms_.data(), size_)) {
    if (swarm.color != us) continue;
    // Squares under pieces stay in: they will be free again, and fewer clouds mean fewer states.
    Bitboard region = swarm.region & ~pos.Men(kPawn);
    for (Bitboard before = 0; region != before;) {
      before = region;
      region |= swarm.StepsFrom(region) & open_to_swarms;
    }
    changed |= region != swarm.region;
    swarm.region = region;
  }
  if (changed) Tidy();
  return changed;
}

void Cloud::Tidy() {
  regions_ = {};
  for (size_t index = 0; index < size_; ++index) {
    Swarm& swarm = swarms_[index];
    if (swarm.count == 0 || !swarm.region) swarm = {};
    regions_[swarm.color] |= swarm.region;
    for (Swarm& earlier : std::span(swarms_.data(), index)) {
      if (earlier.color != swarm.color || earlier.role != swarm.role) continue;
      if (!(earlier.region & swarm.region)) continue;
      swarm.region |= earlier.region;
      if (!swarm.IsWild()) swarm.count += earlier.count;
      earlier = {};
    }
  }
  const std::span used(swarms_.data(), size_);
  std::ranges::sort(used, std::greater<>());
  size_ = std::ranges::count_if(used, [](const Swarm& swarm) { return swarm.count > 0; });
}

}  // namespace flagfall
