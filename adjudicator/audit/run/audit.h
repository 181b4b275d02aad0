// Audits files of games.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/audit/run/inputs.h"
#include "adjudicator/audit/run/report_files.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

struct AuditOptions {
  // An unset effort is full, unless the checkpoint was begun when quick was the default.
  v1::AuditSettings settings;
  int threads = 1;
  std::optional<v1::Shard> shard;
  std::string checkpoint_path;  // Empty for none. With one, findings are reported at the end.
  bool show_progress = false;
  ReportOptions report;
};

// `paths` are files, folders or "-". The report is the same for any number of threads. A file that
// cannot be read does not stop the audit; an error means that there is no complete report.
absl::StatusOr<AuditOutcome> Audit(const std::vector<std::string>& paths,
                                   const AuditOptions& options);

}  // namespace flagfall
