// Makes plans that leave the pawn structure as it is, but for pawns with a free file.
#pragma once

#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/rng.h"
#include "adjudicator/prover/wins/guided/plan.h"

namespace flagfall {

// Builds a mate by answering its refutations: put the king on a square and check it; then, while
// it has an escape, bring a piece to attack or to fill that square. `attempt` counts earlier
// attempts: the higher, the longer the search and the more its choices vary.
bool PlanMate(const Position& pos, Color winner, int attempt, Rng& rng, Budget& budget, Plan& plan);

// Horde: forms the mating pattern that the material table gives, turned to suit the pieces.
bool PlanHordePattern(const Position& pos, int attempt, Rng& rng, Plan& plan);

// Atomic: brings one of the loser's pieces next to its king, and a piece to take it.
bool PlanStrike(const Position& pos, Color winner, int attempt, Rng& rng, Plan& plan);

// For a winner that cannot mate yet: a capture that helps a pawn of its own to get through.
bool PlanRelease(const Position& pos, Color winner, int attempt, Rng& rng, Plan& plan);

// Walks the winner's king to one of `finish`.
bool PlanKingWalk(const Position& pos, Color winner, Bitboard finish, Rng& rng, Plan& plan);

}  // namespace flagfall
