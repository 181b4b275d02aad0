#include "adjudicator/audit/judge/versions.h"

#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"

namespace flagfall {

absl::Status CheckVersion(const char* what, uint32_t version, uint32_t newest) {
  if (version == 0) return Invalid("this is not an audit's ", what);
  if (version <= newest) return absl::OkStatus();
  return absl::UnimplementedError(absl::StrCat("this ", what, " is in version ", version,
                                               " of its format, and needs a later flagfall"));
}

}  // namespace flagfall
