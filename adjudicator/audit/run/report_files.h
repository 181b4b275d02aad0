// The files to which an audit's findings and summary go.
#pragma once

#include <cstdint>
#include <list>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/audit/run/finding_sorter.h"
#include "adjudicator/base/output_file.h"
#include "adjudicator/games/output_guard.h"
#include "adjudicator/report/csv_report.h"
#include "adjudicator/report/finding.h"

namespace flagfall {

enum class FindingsFormat : uint8_t { kText, kJsonLines, kCsv };

struct ReportOptions {
  FindingsFormat format = FindingsFormat::kText;
  std::string findings_path = "-";
  // Each is empty for none.
  std::string summary_path = {};
  std::string html_path = {};
  std::string players_path = {};

  std::vector<PlannedOutput> Outputs() const;
};

// What there is to say once the report is written. Each message starts with its file.
struct AuditOutcome {
  std::string totals;
  std::vector<std::string> errors;  // Files that could not be read to their end.
  std::vector<std::string> warnings;
};

class ReportFiles {
 public:
  // Opens every file at once, so that a long audit does not fail at its end.
  absl::Status Open(const ReportOptions& options);

  // In the order of their games. Those that were played on are held back, to be ranked.
  absl::Status Add(const Finding& found);
  absl::Status AddStored(const v1::Finding& stored);
  // Shows what has been added to whoever is watching.
  absl::Status Flush();
  // Replaces no file before all are written, and none with the report of an audit that could not
  // read a single game.
  absl::StatusOr<AuditOutcome> Finish(const v1::Summary& summary);

 private:
  enum class Layout : uint8_t { kText, kJsonLines, kCsv, kHtml, kPlayers, kSummary };

  struct Output {
    Output(const std::string& name, Layout chosen) : path(name), file(name), layout(chosen) {}

    absl::Status Write(const std::string& text);

    std::string path;
    OutputFile file;
    Layout layout;
    bool begun = false;
  };

  // JSON Lines get `json`, so that what was stored is passed on as it is.
  absl::Status WriteFinding(const Finding& found, const v1::Finding& json);
  std::string TailOf(Layout layout, const v1::Summary& summary) const;

  std::list<Output> outputs_;
  FindingSorter played_on_;
  PlayerTotals players_;
};

}  // namespace flagfall
