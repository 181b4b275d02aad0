#include "adjudicator/prover/proofs/cloud.h"

#include <algorithm>
#include <functional>

#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {

Cloud Cloud::WithoutOneOf(const Swarm& swarm) const {
  Cloud rest = *this;
  --std::ranges::find(rest.swarms_, swarm)->count;
  rest.Tidy();
  return rest;
}

bool Cloud::Absorb(Position& pos, Bitboard candidates) {
  bool changed = false;
  const Color us = pos.turn;
  const Bitboard enemy_king = pos.Men(Opponent(us), kKing);
  for (Square square : Squares(candidates)) {
    const Role role = pos.RoleAt(square);
    // A piece that gets out only by giving check is better followed move by move.
    const Bitboard open = (~pos.Occupied() | (pos.Men(role) & candidates)) & ~Steps(role, enemy_king);
    const Bitboard region = Flood(role, Bit(square), open);
    if (size_ == swarms_.size() || Count(region & ~pos.Occupied()) < kLeastRoom) continue;
    swarms_[size_++] = {region, us, role, 1};
    pos.Remove(Bit(square));
    Tidy();
    changed = true;
  }
  for (Swarm& swarm : std::span(swarms_.data(), size_)) {
    if (swarm.color != us) continue;
// Squares under pieces stay in: they will be free again, and fewer clouds mean fewer states.
    const Bitboard region = Flood(swarm.role, swarm.region & ~pos.Men(kPawn), ~pos.Occupied());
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
      swarm.count += earlier.count;
      earlier = {};
    }
  }
  std::sort(swarms_.begin(), swarms_.end(), std::greater<>());
  size_ = std::ranges::count_if(swarms_, [](const Swarm& swarm) { return swarm.count > 0; });
}

}  // namespace flagfall
