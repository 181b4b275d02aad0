// Finds the certificates in whatever JSON `flagfall verify` is given.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace flagfall {

// Several times the largest certificate that the prover's searches can lead to.
inline constexpr size_t kLongestJsonValue = size_t{256} << 20;
inline constexpr char kTooLongToCheck[] = "the JSON is longer than 256 MiB";

// Gathers lines into JSON values. A value is one line, or is laid out as jq does it: from a line
// with only "{" or "[" to the next one that starts with "}" or "]".
class JsonValueJoiner {
 public:
  // Returns whether a value is ready to be taken.
  bool Add(std::string_view line, int64_t number);
  bool IsUnfinished() const { return !text_.empty(); }
  std::string Take() { return std::exchange(text_, {}); }
  int64_t line() const { return line_; }  // Where the value began.

 private:
  std::string text_;
  int64_t line_ = 0;
};

struct FoundCertificates {
  std::vector<std::string> certificates;  // As JSON.
  int64_t uncertified_verdicts = 0;       // "Unwinnable", with no certificate beside it.
};

// A certificate is an object that has the version field, or that is the value of "certificate".
absl::StatusOr<FoundCertificates> FindCertificates(const std::string& json);

}  // namespace flagfall
