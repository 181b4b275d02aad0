// Compares somebody's answers with a rule book's, and boils the differences down to a few small
// positions.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/check/child.h"
#include "adjudicator/check/referee.h"

namespace flagfall {

// A reply for each question.
using Subject = std::function<absl::StatusOr<std::vector<Reply>>(std::span<const Question>)>;

// Differences of one kind. For false draws, a kind is a variant and the men that are left after
// shrinking. For missed draws, it is a variant and the cause of the draw.
struct Difference {
  enum Type : uint8_t {
    kFalseDraw,
    kMissedDraw,
    kUnprovenDraw,  // The subject says "unwinnable", and the search is undetermined.
  };

  Type type = kFalseDraw;
  std::string kind;
  int count = 0;
  CheckEvidence smallest;  // No single man or right can be removed with the difference remaining.
};

struct Comparison {
  std::vector<Variant> answered;  // Those in which not every question was skipped.
  size_t skipped = 0;
  std::vector<Difference> differences;  // By type, then by variant.
};

// The book must cover the variants of the questions. Errors are the subject's.
absl::StatusOr<Comparison> Compare(std::span<const Question> questions, const Subject& subject,
                                   RuleBook book);

}  // namespace flagfall
