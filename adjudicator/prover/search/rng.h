// Cheap random numbers that are the same on every machine and in every query.
#pragma once

#include <bit>
#include <cstdint>

#include "adjudicator/board/bitboard.h"

namespace flagfall {

class Rng {
 public:
  // From 0 to sides - 1.
  int Roll(int sides) {
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    return (state_ >> 32) * sides >> 32;
  }

  // Some member of a set that is not empty; members after a gap are likelier.
  Square Pick(Bitboard set) {
    const int turn = Roll(64);
    return static_cast<Square>((First(std::rotr(set, turn)) + turn) & 63);
  }

 private:
  uint64_t state_ = 1;
};

}  // namespace flagfall
