#include "adjudicator/audit/judge/repeats.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "adjudicator/games/identity.h"

namespace flagfall {

bool RepeatFilter::IsRepeat(const v1::Finding& finding) {
  // Earlier releases stored no identity.
  const std::string identity =
      finding.identity().empty() ? IdentityOfLink(finding.site()) : finding.identity();
  if (identity.empty()) return false;
  // Two records that share a link but end differently cannot be copies.
  const std::string board =
      identity.starts_with(kLoggedGame) ? "" : finding.fen().substr(0, finding.fen().find(' '));
  if (seen_.insert(StableHash(absl::StrCat(identity, " ", board, " ", finding.kind()))).second)
    return false;
  ++dropped_[{Breakdown::KeyOf(finding), Breakdown::CounterOf(finding.kind())}];
  return true;
}

void RepeatFilter::Recount(Breakdown& breakdown) const {
  for (const auto& [place, count] : dropped_) {
    Breakdown::Row& row = breakdown[place.first];
    row[place.second] -= std::min(count, row[place.second]);
    row[Breakdown::kRepeats] += count;
  }
}

}  // namespace flagfall
