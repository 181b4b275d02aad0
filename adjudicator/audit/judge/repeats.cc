#include "adjudicator/audit/judge/repeats.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "adjudicator/games/identity.h"

namespace flagfall {

bool RepeatFilter::Drop(const v1::Finding& finding, Breakdown& counts) {
  // Earlier releases stored no identity.
  const std::string identity =
      finding.identity().empty() ? IdentityOfLink(finding.site()) : finding.identity();
  if (identity.empty()) return false;
  // Two records that share a link but end differently cannot be copies.
  const std::string board =
      identity.starts_with(kLoggedGame) ? "" : finding.fen().substr(0, finding.fen().find(' '));
  if (seen_.insert(StableHash(absl::StrCat(identity, " ", board, " ", finding.kind()))).second)
    return false;
  counts.RecountAsRepeat(finding);
  return true;
}

}  // namespace flagfall
