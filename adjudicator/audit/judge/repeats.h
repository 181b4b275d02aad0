// Drops the findings of a game's further copies. It holds 8 bytes or so for each finding.
#pragma once

#include <cstddef>
#include <map>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "adjudicator/audit/judge/tally.h"

namespace flagfall {

class RepeatFilter {
 public:
  // Give it the findings in the order of their games.
  bool IsRepeat(const v1::Finding& finding);
  // Moves those findings from the counts of their kinds to the count of repeats.
  void Recount(Breakdown& breakdown) const;

 private:
  absl::flat_hash_set<uint64_t> seen_;
  std::map<std::pair<Breakdown::Key, Breakdown::Counter>, uint64_t> dropped_;
};

}  // namespace flagfall
