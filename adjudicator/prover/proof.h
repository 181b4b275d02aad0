// The kinds of proof that a side can never win. docs/proofs.md gives the argument for each.
#pragma once

#include <cstdint>
#include <variant>

#include "adjudicator/board/types.h"
#include "adjudicator/material/material.h"
#include "adjudicator/prover/proofs/reach.h"

namespace flagfall {

// The game has already ended, and the side has not won it.
struct GameOverProof {
  Ending ending;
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

// The side has one piece besides any king, and cannot win once that is taken. `reach` holds for as
// long as it is not, and has no mate in it.
struct LonePieceProof {
  Square piece;
  Reach reach;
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
                           LonePieceProof, ExhaustionProof, RelaxedSearchProof, MoveLimitProof>;

// Makes a visitor of lambdas, so that std::visit does not compile if a kind is left out.
template <typename... Lambdas>
struct Cases : Lambdas... {
  using Lambdas::operator()...;
};
template <typename... Lambdas>
Cases(Lambdas...) -> Cases<Lambdas...>;

}  // namespace flagfall
