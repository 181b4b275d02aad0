// The JSON options of flagfall_new.
#pragma once

#include <cstddef>
#include <string_view>

#include "absl/status/statusor.h"
#include "adjudicator/protocol/handler.h"

namespace flagfall {

struct LibraryOptions {
  HandlerOptions handler;
  size_t memory_bytes = MemoryPool::kUnlimited;
};

// An empty text gives the defaults.
absl::StatusOr<LibraryOptions> ReadLibraryOptions(std::string_view json);

}  // namespace flagfall
