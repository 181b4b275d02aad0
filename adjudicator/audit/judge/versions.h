// The versions of the records of audit.proto.
#pragma once

#include <cstdint>

#include "adjudicator/base/status.h"

namespace flagfall {

inline constexpr uint32_t kFindingVersion = 1;
inline constexpr uint32_t kSummaryVersion = 1;
inline constexpr uint32_t kCheckpointVersion = 1;

// `what` is a noun, such as "summary".
inline absl::Status CheckVersion(const char* what, uint32_t version, uint32_t newest) {
  if (version == 0) return Invalid("this is not an audit's ", what);
  if (version <= newest) return absl::OkStatus();
  return absl::UnimplementedError(absl::StrCat("this ", what, " is in version ", version,
                                               " of its format, and needs a later flagfall"));
}

}  // namespace flagfall
