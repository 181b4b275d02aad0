// `flagfall fix` on files.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/audit/run/report_files.h"

namespace flagfall {

struct FixOptions {
  v1::AuditSettings settings = {};
  std::string output_path = {};  // Empty, and not `in_place`, to change nothing.
  bool in_place = false;
  std::string standings_path = {};
  bool force = false;
};

// Tells `log` of each change, and then of the standings. A file that cannot be corrected is left as
// it is, and does not stop the others.
absl::StatusOr<AuditOutcome> FixFiles(const std::vector<std::string>& paths,
                                      const FixOptions& options, std::ostream& log);

}  // namespace flagfall
