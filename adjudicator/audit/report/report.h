// Where an audit's findings and summary go.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace flagfall {

namespace v1 {
class Finding;
class Summary;
}  // namespace v1

class Report {
 public:
  virtual ~Report() = default;

  // In file order.
  virtual absl::Status Add(const v1::Finding& finding) = 0;
  // Shows what has been added to whoever is watching.
  virtual absl::Status Flush() = 0;
  virtual absl::Status Finish(const v1::Summary& summary) = 0;
};

enum class FindingsFormat : uint8_t { kText, kJsonLines, kCsv };

struct ReportOptions {
  FindingsFormat format = FindingsFormat::kText;
  std::string findings_path = "-";
  std::string summary_path;  // Empty for none.
  std::string html_path;     // Empty for none.

  // Every file that the report writes.
  std::vector<std::string> Paths() const;
};

// Opens every file at once, so that a long audit does not fail at its end.
absl::StatusOr<std::unique_ptr<Report>> OpenReport(const ReportOptions& options);

}  // namespace flagfall
