// Whether a side can still win, and why, as every front end shows it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/analysis.h"
#include "adjudicator/prover/evidence/forced_tree.h"

namespace flagfall {

namespace v1 {
class Certificate;
}

struct Evidence {
  // Where one side can ever stand. The sets may be too large, but never too small.
  struct Region {
    Bitboard king = 0;
    Bitboard others = 0;
  };

  Position pos;
  Color side = kWhite;
  Verdict verdict = Verdict::kUndetermined;
  Reason reason = Reason::kNoProof;
  std::string explanation = {};  // A clause, to follow "because".
  uint64_t nodes = 0;

  // If winnable: legal moves that end in the win.
  std::vector<Move> line = {};
  // Horde, unless White cannot win: a mate that shows that the material is enough.
  std::optional<Position> mating_pattern = std::nullopt;

  // If unwinnable, as far as the kind of proof has them.
  std::string material_rule = {};
  Bitboard frozen = 0;
  Bitboard needed = 0;  // `frozen` and `regions` hold while none of these pieces is taken.
  std::array<Region, 2> regions = {};
  uint64_t positions = 0;
  uint64_t abstract_states = 0;
  ForcedTree forced = {};
  bool verified = false;
  // On request: the certificate, or else why there is none.
  std::shared_ptr<const v1::Certificate> certificate = nullptr;
  std::string no_certificate = {};

  // With the part that needs no further search.
  static Evidence Of(const Position& pos, Color side, const Analysis& analysis);

  bool IsCutShort() const {
    return reason == Reason::kInterrupted || reason == Reason::kOutOfMemory;
  }
};

}  // namespace flagfall
