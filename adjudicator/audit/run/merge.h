// Joins audits that were run apart.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/audit/run/report_files.h"

namespace flagfall {

// `paths` hold the findings, in JSON Lines, and the summaries of some audits: all the shards of one
// in any order, or audits of different files in the order wanted. Writes the report that a single
// run would have written, or says which part is missing or doubled.
absl::StatusOr<AuditOutcome> MergeAudits(const std::vector<std::string>& paths,
                                         const ReportOptions& options);

}  // namespace flagfall
