// Outcomes as JUnit XML, which CI services display. It keeps to the common schema, junit-10.xsd.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "adjudicator/base/output_file.h"
#include "adjudicator/base/spool.h"
#include "adjudicator/check/outcome.h"

namespace flagfall {

// A disagreement is a failure, what cannot be read is an error, and a warning is a skipped case.
// The counts come before the cases, so those wait in a temporary file.
class JunitWriter {
 public:
  explicit JunitWriter(const PlannedOutput& output) : file_(output) {}

  const absl::Status& status() const { return file_.status(); }

  void BeginSuite(std::string_view name);
  // `details` is the text of the outcome's evidence.
  void Add(const Outcome& outcome, std::string_view details);
  absl::Status Close();

 private:
  using CountsByGrade = std::array<int64_t, 4>;

  struct Suite {
    std::string name;  // Escaped.
    CountsByGrade counts = {};
  };

  OutputFile file_;
  Spool cases_;  // An empty record stands before those of each suite.
  std::vector<Suite> suites_;
  CountsByGrade totals_ = {};
};

}  // namespace flagfall
