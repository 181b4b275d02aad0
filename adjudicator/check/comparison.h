// Compares somebody's answers with a rule book's, and boils the differences down to a few small
// positions.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/check/baseline.h"
#include "adjudicator/check/difference.h"
#include "adjudicator/check/extent.h"

namespace flagfall {

// A reply for each question.
using Subject = std::function<absl::StatusOr<std::vector<Reply>>(std::span<const Question>)>;

// For false draws, a kind is a variant and the pieces that are left after shrinking. For missed
// draws, it is a variant and the cause of the draw.
struct DifferenceKind {
  Difference smallest;  // No single piece or right can be removed with the difference remaining.
  std::optional<Extent> extent = std::nullopt;  // None for a draw that is not a matter of material.
  int count = 0;
};

struct Comparison {
  std::vector<Variant> answered;  // Those in which not every question was skipped.
  size_t skipped = 0;
  size_t accepted = 0;                // Differences that the baseline knows.
  std::vector<DifferenceKind> kinds;  // The others, by type and then by variant.
  std::vector<const KnownKind*> fixed;
};

// The baseline's examples, and the questions near them, are asked too. Errors are the subject's.
// `measure_extents` asks what it takes to find how far each kind reaches, for a new baseline.
absl::StatusOr<Comparison> Compare(std::span<const Question> questions, const Subject& subject,
                                   Referee& referee, Baseline& baseline, bool measure_extents);

}  // namespace flagfall
