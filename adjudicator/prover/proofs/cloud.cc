#include "adjudicator/prover/proofs/cloud.h"

#include <algorithm>
#include <functional>

#include "adjudicator/prover/proofs/mate_builder.h"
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

bool CloudMayCheck(const Position& pos, const Cloud& cloud, Bitboard vacated) {
  if (pos.NonKingAttackers(pos.King(pos.turn), Opponent(pos.turn), pos.Occupied())) return true;
  return std::ranges::any_of(cloud.swarms(), [&](const Swarm& swarm) {
    return swarm.color != pos.turn &&
           (CheckingPosts(pos, pos.turn, swarm.role, vacated) & swarm.region);
  });
}

bool CloudMayMate(const Position& pos, const Cloud& cloud, Bitboard vacated) {
  constexpr int kMostSteps = 1000;
  if (!CloudMayCheck(pos, cloud, vacated)) return false;
  MateBuilder builder(Opponent(pos.turn), kMostSteps);
  for (const Swarm& swarm : cloud.swarms()) {
    Regions regions{};
    if (swarm.IsWild()) {
      for (Role role : kPocketRoles) regions[role] = swarm.region;
      builder.AddAnyNumber(swarm.color, regions);
    } else {
      regions[swarm.role] = swarm.region;
      for (int piece = 0; piece < swarm.count; ++piece) builder.Add(swarm.color, regions);
    }
  }
  return builder.MayMate(pos, {.by_fixed_piece = true, .through = vacated});
}

bool IsSurelyInCheck(const Position& pos, const Cloud& cloud, Color color) {
  if (!pos.Men(color, kKing)) return false;
  const Square king = pos.King(color);
  if (KingAttacks(king) & pos.Men(kKing)) return !pos.traits().explosions;
  return pos.NonKingAttackers(king, Opponent(color), pos.Occupied() | cloud.Region());
}

}  // namespace flagfall
