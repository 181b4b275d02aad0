// The kinds of difference that a project knows of and accepts for now, as `--save` wrote them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/check/difference.h"
#include "adjudicator/check/extent.h"

namespace flagfall {

// A row of the file.
struct KnownKind {
  Difference example;
  std::optional<Extent> extent = std::nullopt;  // Not in a row that was typed, or is old.
  int64_t line = 0;
  bool is_met = false;  // The subject has shown it in this run.
};

struct Baseline {
  std::vector<KnownKind> kinds = {};
  std::vector<int64_t> unfit_lines = {};  // Rows that do not hold under this book and question.

  // The message of an error begins with the path.
  static absl::StatusOr<Baseline> Read(const std::string& path, bool both_sides, Referee& referee);

  // Marks the kinds that the difference belongs to as met.
  bool Accept(const Difference& difference);
};

// A row of a position file, with the right answer. Its note names the kind and gives the extent.
std::string WriteBaselineRow(const Difference& example, const std::optional<Extent>& extent,
                             RuleBook book);

}  // namespace flagfall
