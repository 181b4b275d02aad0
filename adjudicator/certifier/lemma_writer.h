// Writes the lemmas of a certificate, each once, and knows which positions they cover.
#pragma once

#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "adjudicator/board/position.h"
#include "adjudicator/prover/proof.h"
#include "adjudicator/prover/proofs/relaxed_search.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

class LemmaWriter {
 public:
  // Also writes the claim.
  LemmaWriter(const Position& start, Color winner, int move_limit, v1::Certificate& certificate);

  // Returns whether the material is insufficient, and if so cites the rule.
  bool CiteMaterial(const Position& pos);
  void Cite(MaterialRule rule);
  void AddBlockade(const Position& pos, std::span<const CaseSplitProof::Case> cases);
  void AddStates(const RelaxedSearch& search);

  // By the same test as the checker's.
  bool IsInBlockade(const Position& pos) const;

 private:
  struct Blockade {
    Position start;
    std::vector<Bitboard> may_start;  // For each piece, in the order of the board.
  };

  Color winner_;
  v1::Certificate& certificate_;
  std::vector<MaterialRule> cited_;
  absl::flat_hash_map<Bitboard, std::vector<Blockade>> by_pawns_;
};

}  // namespace flagfall
