// Verdicts from material alone.
#pragma once

#include <cstdint>
#include <string>

#include "adjudicator/board/position.h"

namespace flagfall {

enum class MaterialRule : uint8_t {
  kNone,  // The material does not rule a win out.
  kBareKing,
  kLoneKnight,
  kBishopsOfOneShade,
};

// Any rule but kNone guarantees that no sequence of one or more legal moves from `pos`, composed
// or not, ends in a win for `winner`. A win that is already on the board is the caller's to see.
// The prover asks after every capture, so this takes nanoseconds.
MaterialRule InsufficientMaterial(const Position& pos, Color winner);

// A stable name for records, such as "bare_king".
std::string MaterialRuleKey(MaterialRule rule);
// A clause without full stop, to follow "because".
std::string ExplainMaterialRule(MaterialRule rule, Color winner);

}  // namespace flagfall
