// The files to which an audit's findings and summary go.
#pragma once

#include <cstdint>
#include <list>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/audit/judge/repeats.h"
#include "adjudicator/audit/judge/tally.h"
#include "adjudicator/audit/run/finding_sorter.h"
#include "adjudicator/base/output_file.h"
#include "adjudicator/base/output_guard.h"
#include "adjudicator/report/csv_report.h"
#include "adjudicator/report/finding.h"

namespace flagfall {

// The findings may have any of the first three.
enum class ReportFormat : uint8_t { kText, kJsonLines, kCsv, kHtml, kPlayers, kLedger, kSummary };

struct ReportOptions {
  ReportFormat format = ReportFormat::kText;
  std::string findings_path = "-";
  // Each is empty for none.
  std::string summary_path = {};
  std::string html_path = {};
  std::string players_path = {};
  std::string ledger_path = {};
  bool force = false;

  std::vector<PlannedOutput> Outputs() const;
};

// What there is to say once the report is written. Each message starts with its file.
struct AuditOutcome {
  std::string totals;
  std::vector<std::string> notes;   // The text report has them too.
  std::vector<std::string> errors;  // Files that could not be read in full.
  std::vector<std::string> warnings;
};

class ReportFiles {
 public:
  // Opens every file at once, so that a long audit does not fail at its end.
  absl::Status Open(const ReportOptions& options);

  // A finding must be counted here before it is added.
  Breakdown& counts() { return counts_; }
  // In the order of their games. Repeats are dropped, and games that were played on are held back,
  // to be ranked.
  absl::Status Add(const Finding& found);
  // Or else all at once.
  absl::Status AddStored(FindingSorter& findings);
  // Shows what has been added to whoever is watching.
  absl::Status Flush();
  // Replaces no file before all are written, and none with the report of an audit that could not
  // read a single game.
  absl::StatusOr<AuditOutcome> Finish(v1::Summary summary);

 private:
  struct Output {
    Output(const PlannedOutput& planned, ReportFormat chosen) : file(planned), format(chosen) {}

    absl::Status Write(const std::string& text);

    OutputFile file;
    ReportFormat format;
    bool begun = false;
  };

  // JSON Lines get `json`, so that what was stored is passed on as it is.
  absl::Status WriteFinding(const Finding& found, const v1::Finding& json);

  std::list<Output> outputs_;
  Breakdown counts_;
  RepeatFilter repeats_;
  FindingSorter played_on_;
  PlayerTotals players_;
};

}  // namespace flagfall
