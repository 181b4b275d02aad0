// The blockade proof: the men are so confined that the variant's way of winning is out of reach.
#pragma once

#include <optional>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/proof.h"
#include "adjudicator/prover/proofs/mate_test.h"

namespace flagfall {

// Two guesses of a few instructions at whether ProveBlockade() is worth its time. The first turns
// away only the unlikeliest; the second passes the blockades of real games and little else.
bool MayBeBlocked(const Position& pos, Color winner);
inline bool LooksBlocked(const Position& pos, Color winner) {
  if (pos.WayOf(winner) == WayToWin::kRunOutOfMoves) {
    return !(pos.Men(Opponent(winner)) & ~pos.Men(kPawn) & ~pos.Men(kBishop));
  }
  // A knight, rook or queen that is not shut in will as a rule get through or be taken.
  const Bitboard empty = ~pos.Occupied();
  if (Several(StraightSteps(pos.StraightSliders()) & empty)) return false;
  if (!(Forward(kWhite, pos.Men(kWhite, kPawn)) & pos.Men(kBlack, kPawn))) return false;
  return !Several(KnightSetAttacks(pos.Men(kKnight)) & empty) && MayBeBlocked(pos, winner);
}

// Both are for a game that is not over. The first makes only the coarse test.
std::optional<BlockadeProof> ProveBlockade(const Position& pos, Color winner);
std::optional<BlockadeProof> ProveBlockade(const Position& pos, Color winner, Scrutiny& scrutiny);

// False is a proof that no position within `reach` is a win, once the pieces on `lost` are gone.
bool MayWinWithin(const Position& pos, const Reach& reach, Color winner, Bitboard lost,
                  Scrutiny& scrutiny);

}  // namespace flagfall
