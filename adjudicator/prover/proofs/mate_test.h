// Whether there is a checkmate within a reach. Three tests, each closer and slower than the last:
// a flight that nothing can close, the cover of flight_cover.h, and the mates of mate_builder.h.
#pragma once

#include <optional>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/proofs/reach.h"

namespace flagfall {

// What the mate builder may still spend. With nothing, only the first two tests are made.
struct Scrutiny {
  int steps_left = 0;
};

// False is a proof that no move within `reach` mates, once the pieces on `lost` are gone.
bool MayMateWithin(const Position& pos, const Reach& reach, Color winner, Bitboard lost,
                   Scrutiny& scrutiny);

// Such a mate, as a guess to steer by, with the pieces that it moves on `allowed` squares. Nothing
// if the winner may get a queen, since there are then easier ways.
std::optional<Position> FindMateWithin(const Position& pos, const Reach& reach, Color winner,
                                       Bitboard allowed);

}  // namespace flagfall
