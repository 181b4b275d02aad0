// The versions of the records of audit.proto.
#pragma once

#include <cstdint>

#include "absl/status/status.h"

namespace flagfall {

inline constexpr uint32_t kFindingVersion = 1;
inline constexpr uint32_t kSummaryVersion = 1;
inline constexpr uint32_t kCheckpointVersion = 1;

// `what` is a noun, such as "summary".
absl::Status CheckVersion(const char* what, uint32_t version, uint32_t newest);

}  // namespace flagfall
