// The moves behind a proof that play is forced, for a person to follow. They prove nothing.
#pragma once

#include <string>
#include <vector>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/analysis.h"

namespace flagfall {

class Prover;

struct ForcedTree {
  struct Line {
    std::vector<Move> moves;
    std::string end;  // A clause such as "it is stalemate".
  };

  std::vector<Line> lines;
  // If not, `lines` has the shortest line after each of the first moves at which there is a choice.
  bool all_lines = false;
};

// Has no lines if `proof` does not rest on moves, or if there are too many to be of help.
ForcedTree ListForcedLines(const Position& pos, const Query& query, const Proof& proof,
                           Prover& prover);

// A clause to follow "because", if the tree is a single line; else empty.
std::string ExplainOnlyLine(const Position& pos, const ForcedTree& tree);

}  // namespace flagfall
