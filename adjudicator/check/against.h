// `check --against`: generates questions, puts them to a child process, and grades the differences.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/check/outcome.h"

namespace flagfall {

struct AgainstOptions {
  std::string command;
  RuleBook rules = RuleBook::kFide;
  std::vector<Variant> variants = {};  // None means all that the book covers.
  uint64_t seed = 1;
  size_t count = 0;  // As in GenerateQuestions().
  std::chrono::milliseconds patience{10'000};
};

struct AgainstReport {
  // One for each kind of difference, and one that passes for each variant that had none. Under
  // FIDE's rules only a false draw is a disagreement; under any other book every difference is.
  std::vector<Outcome> outcomes;
  std::string fixtures;  // A position file with the right answer for each kind.
  std::string summary;   // One line, without its end.
};

absl::StatusOr<AgainstReport> CheckAgainst(const AgainstOptions& options);

}  // namespace flagfall
