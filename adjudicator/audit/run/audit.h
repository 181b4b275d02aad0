// Audits files of games, and merges audits that were run apart.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/audit/report/report.h"
#include "adjudicator/audit/run/inputs.h"
#include "adjudicator/games/judgement.h"

namespace flagfall {

struct AuditOptions {
  JudgeOptions judge;
  std::optional<Variant> variant;  // For games that name none.
  int threads = 1;
  std::optional<ShardChoice> shard;
  std::string checkpoint_path;  // Empty for none. With one, findings are reported at the end.
  bool show_progress = false;
  ReportOptions report;
};

// What there is to say once the report is written. Each message starts with its file.
struct AuditOutcome {
  std::string totals;
  std::vector<std::string> errors;  // Files that could not be read to their end.
  std::vector<std::string> warnings;
};

AuditOutcome OutcomeOf(const v1::Summary& summary);

// `paths` are files, folders or "-". The report is the same for any number of threads. A file that
// cannot be read does not stop the audit; an error means that there is no complete report.
absl::StatusOr<AuditOutcome> Audit(const std::vector<std::string>& paths,
                                   const AuditOptions& options);

// `paths` hold the findings, in JSON Lines, and the summaries of some audits: all the shards of one
// in any order, or audits of different files in the order wanted. Writes the report that a single
// run would have written, or says which part is missing or doubled.
absl::StatusOr<AuditOutcome> MergeAudits(const std::vector<std::string>& paths,
                                         const ReportOptions& options);

}  // namespace flagfall
