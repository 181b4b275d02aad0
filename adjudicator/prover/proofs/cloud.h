// Pieces of which only the region is known. In a locked position the spare bishops multiply the
// positions by the thousand, yet all that matters is where they may be.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {

// At most `count` pieces of one kind, anywhere in `region`.
struct Swarm {
  Bitboard region = 0;
  Color color = kWhite;
  Role role = kNoRole;  // kNoRole: any number of men, each of any role but king.
  uint8_t count = 0;

  bool IsWild() const { return role == kNoRole; }
  // One step of any of its men from `squares`.
  Bitboard StepsFrom(Bitboard squares) const {
    return IsWild() ? Steps(kQueen, squares) | Steps(kKnight, squares) : Steps(role, squares);
  }

  friend auto operator<=>(const Swarm&, const Swarm&) = default;
};

// Goes with a Position that holds the men whose squares are known. Together they stand for every
// position that adds some of the swarms' pieces on empty squares of their regions.
class Cloud {
 public:
  std::span<const Swarm> swarms() const { return {swarms_.data(), size_}; }
  Bitboard Region(Color color) const { return regions_[color]; }
  Bitboard Region() const { return regions_[kWhite] | regions_[kBlack]; }

  // False if the cloud has no room for another swarm.
  bool Add(const Swarm& swarm);

  // One piece of a swarm has been taken, or its square has become known.
  Cloud WithoutOneOf(const Swarm& swarm) const;

  // Readies the cloud for the side to move: takes in those of its `candidates` that have room to
  // roam, and widens its regions to all that its pieces can reach while the men of `pos` stand
  // still. Returns whether the cloud changed.
  bool Absorb(Position& pos, Bitboard candidates, bool as_wild);

  // A wild swarm has captured on `square`.
  Cloud WithWildOn(const Swarm& swarm, Square square) const;

  friend bool operator==(const Cloud&, const Cloud&) = default;
  template <typename H>
  friend H AbslHashValue(H hash, const Cloud& cloud) {
    for (const Swarm& swarm : cloud.swarms()) {
      hash = H::combine(std::move(hash), swarm.region, swarm.role * 256 + swarm.count);
    }
    return hash;
  }

 private:
  // Below this a piece is cheap to follow, and its lack of moves is often the point.
  static constexpr int kLeastRoom = 5;
  // Any count but zero: a wild swarm never runs out.
  static constexpr uint8_t kWildCount = 8;

  Swarm& Find(const Swarm& swarm);
  // Joins swarms of a kind that can meet, and puts the rest in one order.
  void Tidy();

  std::array<Swarm, 10> swarms_{};
  std::array<Bitboard, 2> regions_{};
  size_t size_ = 0;
};

}  // namespace flagfall
