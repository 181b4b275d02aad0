// The proofs that need no search of moves: the men are so confined that the variant's way of
// winning is out of reach, in every game or case by case. The searches call nothing else, so a new
// rule is added here alone.
#pragma once

#include <optional>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/proof.h"
#include "adjudicator/prover/search/budget.h"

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

// The coarse test alone. Like those below, it is for a game that is not over.
std::optional<BlockadeProof> ProveBlockade(const Position& pos, Color winner);

// Tries every rule. It takes microseconds, and is for the position that was asked about,
// once a first try at a winning line has failed.
std::optional<Proof> ProveStatically(const Position& pos, Color winner);

// The same for a position inside a search, just after a capture or a pawn move. It tries only the
// rules that are likely to repay their cost, and charges that cost to `budget`.
std::optional<Proof> ProveCutOff(const Position& pos, Color winner, bool material_changed,
                                 Budget& budget);

}  // namespace flagfall
