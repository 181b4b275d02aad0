// Putting men on random squares, the same way on every machine.
#pragma once

#include <cstdint>
#include <random>

#include "adjudicator/board/position.h"
#include "adjudicator/material/army.h"

namespace flagfall {

class RandomPlacer {
 public:
  explicit RandomPlacer(uint64_t seed) : engine_(seed) {}

  // From 0 to `bound` - 1. The standard library's distributions differ between implementations.
  int Below(uint32_t bound) { return (engine_() >> 32) * bound >> 32; }
  bool OneIn(int odds) { return Below(odds) == 0; }
  Color AnyColor() { return OneIn(2) ? kWhite : kBlack; }
  // `squares` must not be empty.
  Square AnyOf(Bitboard squares) {
    for (int skip = Below(Count(squares)); skip > 0; --skip) squares &= squares - 1;
    return First(squares);
  }
  Army AnyArmy(int size) {
    Army army;
    while (size-- > 0) ++army.counts[Below(army.counts.size())];
    return army;
  }

  // On an empty square among `squares`; does nothing if there is none.
  void Place(Position& pos, Color color, Role role, Bitboard squares = kAllSquares) {
    squares &= ~pos.Occupied() & (role == kPawn ? ~kBackRanks : kAllSquares);
    if (squares) pos.Put(color, role, AnyOf(squares));
  }
  void Place(Position& pos, Color color, const Army& army) {
    for (Army::Kind kind : Army::kKinds) {
      for (int count = 0; count < army.counts[kind]; ++count) {
        Place(pos, color, Army::RoleOf(kind), Army::SquaresOf(kind));
      }
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace flagfall
