// The lemma about confined pieces.
//
// An invariant gives each piece a range: the squares where it may stand, role by role. A frozen
// piece has its own square alone, and is never taken. Suppose that the start is within the
// invariant, and that no move leads from a position within it to one outside. Then every game stays
// within it, and if no win is within it, there is none.
//
// In 4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 the six pawns are frozen, and each king's range is its own side.
//
// An invariant may speak only of the games in which the pieces of `kept` are still on the board at
// the end, and those of `lost` are not. The other games then need invariants of their own, or must
// end with too little material.
#pragma once

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "adjudicator/verifier/material.h"
#include "adjudicator/verifier/meter.h"
#include "adjudicator/verifier/rules.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall::verifier {

class Blockades {
 public:
  Blockades(Variant variant, Color winner, MaterialLemmas& material, Meter& meter)
      : variant_(variant), winner_(winner), material_(material), meter_(meter) {}

  // Checks the blockade, and keeps it if it holds.
  absl::Status Add(const v1::Blockade& blockade);
  // Whether a blockade shows that no sequence of one or more legal moves from `pos` wins.
  bool Cover(const Position& pos);

 private:
  // The argument uses the squares of the pawns and of the pieces that may castle. So it also holds
  // with either side to move, and with the other pieces anywhere in their ranges.
  struct Checked {
    Position start;
    std::vector<Squares> may_start;  // For each piece, in the order of the board.
  };

  absl::Status CheckEveryLossIsCovered(const Position& start, const v1::Blockade& blockade);

  const Variant variant_;
  const Color winner_;
  MaterialLemmas& material_;
  Meter& meter_;
  absl::flat_hash_map<Squares, std::vector<Checked>> by_pawns_;
};

}  // namespace flagfall::verifier
