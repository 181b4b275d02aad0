// Errors that say what failed and where.
#pragma once

#include <string>

#include "absl/status/status.h"

namespace flagfall {

// The system's words for the last call that failed: "cannot <action>: <reason>".
absl::Status SystemError(const std::string& action);

// The status with "<place>: " before its message.
absl::Status At(const std::string& place, const absl::Status& status);

}  // namespace flagfall
