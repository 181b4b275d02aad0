// Making errors that say what failed and where, and passing them on.
#pragma once

#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

namespace flagfall {

// Bad input, with the parts joined as the message.
template <typename... Parts>
absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

// The system's words for the last call that failed: "cannot <action>: <reason>".
absl::Status SystemError(const std::string& action);

// The status with "<place>: " before its message.
absl::Status At(const std::string& place, const absl::Status& status);

template <typename Value>
absl::StatusOr<Value> At(const std::string& place, absl::StatusOr<Value> value) {
  if (!value.ok()) return At(place, value.status());
  return value;
}

}  // namespace flagfall

// Google's usual pair, which Debian's Abseil does not export.
#define RETURN_IF_ERROR(...) \
  if (absl::Status failure = (__VA_ARGS__); !failure.ok()) return failure

// ASSIGN_OR_RETURN(const Position pos, ParseFen(text)). It is several statements.
#define ASSIGN_OR_RETURN(target, ...) \
  FLAGFALL_UNWRAP(FLAGFALL_JOIN(or_failure_, __LINE__), target, __VA_ARGS__)

#define FLAGFALL_PASTE(first, second) first##second
#define FLAGFALL_JOIN(first, second) FLAGFALL_PASTE(first, second)
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FLAGFALL_UNWRAP(result, target, ...) \
  auto result = (__VA_ARGS__);               \
  if (!result.ok()) return result.status();  \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
