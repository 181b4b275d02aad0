// The kinds of proof that a side can never win. docs/proofs.md gives the argument for each.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "adjudicator/board/traits.h"
#include "adjudicator/board/types.h"
#include "adjudicator/material/material.h"
#include "adjudicator/prover/proofs/reach.h"

namespace flagfall {

// The game has already ended, and the side has not won it.
struct GameOverProof {
  Ending ending;
  WayToWin way = WayToWin::kMate;  // That of the side that has won, if one has.
};

struct MaterialProof {
  MaterialRule rule;  // Never kNone.
};

// Each of a few narrow lines ends without the win.
struct ForcedLinesProof {
  uint64_t positions;
};

// No position within `reach` is a win, and no move leaves it.
struct BlockadeProof {
  Reach reach;
};

// Whichever of its pieces the side loses on the way, the rest cannot mate. A set of losses that has
// no case here leaves insufficient material.
struct CaseSplitProof {
  struct Case {
    Bitboard kept;  // `reach` holds in the games in which these pieces are never taken...
    Bitboard lost;  // ...and has no mate in it once these are gone.
    Reach reach;
  };
  std::vector<Case> cases;  // In the first, nothing is lost.
};

// Every reachable position was visited, or cut off by another proof.
struct ExhaustionProof {
  uint64_t positions;
};

// The same for abstract states, each of which stands for many positions.
struct RelaxedSearchProof {
  uint64_t states;
};

// Every line that no other proof cuts off meets the move limit before a win.
struct MoveLimitProof {
  uint64_t positions;
};

using Proof = std::variant<GameOverProof, MaterialProof, ForcedLinesProof, BlockadeProof,
                           CaseSplitProof, ExhaustionProof, RelaxedSearchProof, MoveLimitProof>;

// Makes a visitor of lambdas, so that std::visit does not compile if a kind is left out.
template <typename... Lambdas>
struct Cases : Lambdas... {
  using Lambdas::operator()...;
};
template <typename... Lambdas>
Cases(Lambdas...) -> Cases<Lambdas...>;

}  // namespace flagfall
