// `check --against`: puts questions to a child process, and grades the differences.
//
// Under FIDE's rules only a false draw is a disagreement, and the other differences are warnings.
// Under any other book every difference is one.
#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/check/baseline.h"
#include "adjudicator/check/child.h"
#include "adjudicator/check/outcome.h"
#include "adjudicator/check/questions.h"
#include "adjudicator/formats/tables/position_file.h"

namespace flagfall {

struct AgainstOptions {
  std::string command;
  RuleBook rules = RuleBook::kFide;
  QuestionOptions questions = {};  // No variants means all that the book covers.
  std::chrono::milliseconds patience{10'000};
  std::string baseline = {};  // A path, or empty.
  bool will_save = false;
};

struct AgainstReport {
  // One for each new kind of difference, and one that passes for each variant that had none.
  std::vector<Outcome> outcomes;
  std::vector<Outcome> remarks;  // On rows of the baseline that are fixed, or unfit. They pass.
  std::string fixtures;          // A baseline with every kind that is still there.
  std::string summary;           // One line, without its end.
};

class Against {
 public:
  // Starts the child.
  explicit Against(AgainstOptions options);

  // An outcome for each row that the child answers.
  std::vector<Outcome> AskRows(std::span<const Fixture> rows, uint64_t max_nodes);
  // Asks the generated questions, and ends the child.
  absl::StatusOr<AgainstReport> Finish();

 private:
  absl::Status Prepare();
  Outcome OutcomeOf(const Difference& difference, const std::string& heading) const;

  AgainstOptions options_;
  Referee referee_;
  Baseline baseline_;
  Child child_;
  bool has_answered_a_row_ = false;
  // The first failure of the options or the child. After it nothing more is asked.
  absl::Status status_;
};

}  // namespace flagfall
