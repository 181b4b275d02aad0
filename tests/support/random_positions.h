// Seeded random choices and positions, the same on every machine.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "adjudicator/board/position.h"

namespace flagfall {

class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  uint64_t Bits() { return engine_(); }
  int Below(size_t bound) { return static_cast<int>((Bits() >> 32) * bound >> 32); }
  int Between(int least, int most) { return least + Below(most - least + 1); }
  bool OneIn(int chances) { return Below(chances) == 0; }
  Color AnyColor() { return OneIn(2) ? kWhite : kBlack; }
  // `set` must not be empty.
  Square AnyOf(Bitboard set);
  template <typename List>
  auto Pick(const List& list) {
    return list[Below(list.size())];
  }

 private:
  std::mt19937_64 engine_;
};

// Puts the man on a free square of `region` where it may stand, if there is one.
void PutSomewhere(Dice& dice, Color color, Role role, Bitboard region, Position& setup);
// Adds the kings that the variant needs and the set-up lacks.
void AddMissingKings(Dice& dice, Bitboard white_region, Bitboard black_region, Position& setup);
// Each rearranges a few men so that the right exists.
void GrantCastling(Dice& dice, Position& setup);
void GrantEnPassant(Dice& dice, Position& setup);
// The valid position, if the set-up has no fault.
std::optional<Position> Accepted(const Position& setup);

// Kings and up to `most_men` others thrown on the board, often with castling or en passant.
Position ComposedPosition(Dice& dice, Variant variant, int most_men);

// Every position of a random game from `start`, which is the first.
std::vector<Position> RandomGame(Dice& dice, const Position& start, int most_moves);

// At least `count` positions: short random games from the start and from composed positions.
std::vector<Position> AssortedPositions(Variant variant, size_t count);

}  // namespace flagfall
