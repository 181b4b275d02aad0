#include "adjudicator/prover/proofs/cloud_mate.h"

#include <algorithm>

#include "adjudicator/prover/proofs/mate_builder.h"

namespace flagfall {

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
