// Whole audits and merges, written to the test's own folder.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "adjudicator/audit/run/audit.h"
#include "adjudicator/audit/run/merge.h"
#include "tests/formats/packing.h"

#define EXPECT_HAS(text, part) EXPECT_TRUE(absl::StrContains(text, part)) << (text)

namespace flagfall {

using Paths = std::vector<std::string>;

inline constexpr char kSample[] = "tests/data/sample.pgn";

inline AuditOptions Writing(const std::string& name,
                            ReportFormat format = ReportFormat::kJsonLines) {
  AuditOptions options;
  options.report = {format, ScratchPath(name + ".out"), ScratchPath(name + ".json"),
                    ScratchPath(name + ".html"), ScratchPath(name + ".csv")};
  return options;
}

inline std::string Written(const ReportOptions& report) {
  return TextOfFile(report.findings_path) + TextOfFile(report.summary_path) +
         TextOfFile(report.html_path) + TextOfFile(report.players_path);
}

// Everything that the audit wrote, or why it wrote nothing.
inline std::string Audited(const Paths& paths, const AuditOptions& options) {
  const absl::StatusOr<AuditOutcome> outcome = Audit(paths, options);
  return outcome.ok() ? Written(options.report) : std::string(outcome.status().message());
}

inline std::string Merged(const Paths& paths) {
  const ReportOptions report = Writing("merged").report;
  const absl::StatusOr<AuditOutcome> outcome = MergeAudits(paths, report);
  return outcome.ok() ? Written(report) : std::string(outcome.status().message());
}

}  // namespace flagfall
