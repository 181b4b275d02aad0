// Measures how unlike a position is to those met before, by the rarest of its pieces' placements.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/search/position_table.h"
#include "adjudicator/prover/wins/guided/weights.h"

namespace flagfall {

class Novelty {
 public:
  void Reset() {
    overall_ = {};
    by_structure_ = {};
  }

  // Counts the position, and returns 0 for one with something quite new, more for a stale one.
  // Pawns are counted only when `pawns_moved`.
  int Staleness(const Position& pos, bool pawns_moved) {
    const int pieces = Count(pos.Men(kWhite)) * 64 + Count(pos.Men(kBlack));
    const uint32_t structure = MixBits(pos.Men(kPawn), pieces) >> 40;
    const auto placement_of = [&](Role role, Square square) {
      return ((pos.turn * 2 + pos.ColorAt(square)) * 6 + role) * 64 + square;
    };
    unsigned overall = kMostSightings;
    unsigned in_structure = kMostSightings;
    for (Square square : Squares(pawns_moved ? pos.Men(kPawn) : 0)) {
      overall = std::min(overall, Sight(overall_[placement_of(kPawn, square)]));
    }
    for (Role role : {kKnight, kBishop, kRook, kQueen, kKing}) {
      for (Square square : Squares(pos.Men(role))) {
        const int placement = placement_of(role, square);
        overall = std::min(overall, Sight(overall_[placement]));
        const size_t place = (structure + placement) % by_structure_.size();
        in_structure = std::min(in_structure, Sight(by_structure_[place]));
      }
    }
    return kWeights.overall_staleness * std::bit_width(overall) +
           kWeights.local_staleness * std::bit_width(in_structure);
  }

 private:
  static constexpr unsigned kMostSightings = 0xffff;

  // Returns the count before this sighting.
  static unsigned Sight(uint16_t& count) { return count == kMostSightings ? count : count++; }

  std::array<uint16_t, 2 * 12 * 64> overall_;
  // The same for each arrangement of the pawns. Collisions only blur the order.
  std::array<uint16_t, 1 << 14> by_structure_;
};

}  // namespace flagfall
