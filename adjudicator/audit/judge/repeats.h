// Drops the findings of a game's further copies. It holds 8 bytes or so for each finding.
#pragma once

#include <cstdint>

#include "absl/container/flat_hash_set.h"
#include "adjudicator/audit/judge/tally.h"

namespace flagfall {

class RepeatFilter {
 public:
  // Whether an earlier copy of the game had the same finding. If so, `counts`, which must have it
  // already, count it as a repeat instead. Give it the findings in the order of their games.
  bool Drop(const v1::Finding& finding, Breakdown& counts);

 private:
  absl::flat_hash_set<uint64_t> seen_;
};

}  // namespace flagfall
