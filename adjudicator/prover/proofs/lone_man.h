// The old names of case_split.h.
#pragma once

#include "adjudicator/prover/proofs/case_split.h"

namespace flagfall {

inline bool HasLoneMan(const Position& /*pos*/, Color /*winner*/) { return true; }
inline std::optional<CaseSplitProof> ProveLoneManCannotMate(const Position& pos, Color winner) {
  Scrutiny scrutiny{20'000};
  return ProveByCases(pos, winner, scrutiny);
}

}  // namespace flagfall
