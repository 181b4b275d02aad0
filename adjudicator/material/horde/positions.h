// Horde positions whose answer for White is known without a search.
//
// Insufficient material is scattered at random. Sufficient material is not, since a clogged
// position may still be unwinnable: the men are set up in a mating pattern, and moves and
// promotions are taken back from there.
#pragma once

#include <cstdint>
#include <vector>

#include "adjudicator/board/position.h"
#include "adjudicator/material/army.h"
#include "adjudicator/material/placement.h"

namespace flagfall {

struct HordeClass {
  Army white;
  Army black;
};

// Of the classes with one to four white men and up to five black ones besides the king, those
// whose verdict changes with one man more or fewer, or with one promotion. Smallest first.
std::vector<HordeClass> HordeBoundaryClasses();

struct HordeExample {
  Position pos;
  std::vector<Move> line;  // Ends in mate. Empty if White cannot win.
};

class HordeExampleMaker {
 public:
  explicit HordeExampleMaker(uint64_t seed) : random_(seed) {}

  // Up to four white men, at least one, and seven black. The result lasts until the next call.
  const HordeExample& Of(const HordeClass& material);
  // Winnable half of the time.
  const HordeExample& Any();

 private:
  bool Scatter(const HordeClass& material);
  bool AddBystanders(Color color, const Army& army);
  bool PlayBackFrom(const Position& mate, const HordeClass& material, size_t least);
  bool TakeBack(Army& promoted, bool may_unpromote);

  RandomPlacer random_;
  HordeExample example_;
};

}  // namespace flagfall
