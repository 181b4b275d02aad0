// Outcomes as JUnit XML, which CI services display. It keeps to the common schema, junit-10.xsd.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "adjudicator/base/output_file.h"
#include "adjudicator/check/outcome.h"

namespace flagfall {

// A disagreement is a failure, what cannot be read is an error, and a warning is a skipped case.
// The counts come before the cases, so those wait in a temporary file.
class JunitWriter {
 public:
  explicit JunitWriter(const PlannedOutput& output);

  const absl::Status& status() const { return status_; }

  void BeginSuite(std::string_view name);
  // `details` is the text of the outcome's evidence.
  void Add(const Outcome& outcome, std::string_view details);
  absl::Status Close();

 private:
  using CountsByGrade = std::array<int64_t, 4>;

  struct Suite {
    std::string name;  // Escaped.
    CountsByGrade counts = {};
    size_t bytes = 0;
  };
  struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  void CopyCases(size_t bytes);

  OutputFile file_;
  std::unique_ptr<std::FILE, FileCloser> cases_;
  std::vector<Suite> suites_;
  CountsByGrade totals_ = {};
  absl::Status status_;
};

}  // namespace flagfall
