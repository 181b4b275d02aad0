#include "adjudicator/audit/run/report_files.h"

#include <algorithm>
#include <utility>

#include "adjudicator/base/status.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/report/html_report.h"
#include "adjudicator/report/phrases.h"
#include "adjudicator/report/text_report.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

std::string HeadOf(ReportFormat format) {
  switch (format) {
    case ReportFormat::kCsv:
      return CsvHeader();
    case ReportFormat::kLedger:
      return LedgerHeader();
    case ReportFormat::kHtml:
      return HtmlHead();
    case ReportFormat::kText:
    case ReportFormat::kJsonLines:
    case ReportFormat::kPlayers:
    case ReportFormat::kSummary:
      break;
  }
  return "";
}

std::string TailOf(ReportFormat format, const v1::Summary& summary, const PlayerTotals& players) {
  switch (format) {
    case ReportFormat::kText:
      return SummaryAsText(summary);
    case ReportFormat::kHtml:
      return HtmlTail(summary);
    case ReportFormat::kPlayers:
      return players.AsCsv();
    case ReportFormat::kSummary:
      return ToIndentedJson(summary);
    case ReportFormat::kJsonLines:
    case ReportFormat::kCsv:
    case ReportFormat::kLedger:
      break;
  }
  return "";
}

AuditOutcome OutcomeOf(const v1::Summary& summary) {
  AuditOutcome outcome{TotalsSentence(summary), NotesOnFiles(summary), {}, {}};
  for (const v1::AuditedFile& file : summary.files()) {
    const std::string place = (file.file() == "-" ? "standard input" : file.file()) + ": ";
    if (!file.error().empty()) outcome.errors.push_back(Printable(place + file.error()));
    if (!file.warning().empty()) outcome.warnings.push_back(Printable(place + file.warning()));
  }
  return outcome;
}

}  // namespace

std::vector<PlannedOutput> ReportOptions::Outputs() const {
  // The summary is last, as it must not vouch for findings that were lost.
  return {{findings_path, purpose::kFindings, force},
          {html_path, purpose::kHtml, force},
          {players_path, purpose::kPlayers, force},
          {ledger_path, purpose::kLedger, force},
          {summary_path, purpose::kSummary, force}};
}

absl::Status ReportFiles::Output::Write(const std::string& text) {
  if (!std::exchange(begun, true)) RETURN_IF_ERROR(file.Write(HeadOf(format)));
  return file.Write(text);
}

absl::Status ReportFiles::Open(const ReportOptions& options) {
  const std::vector<PlannedOutput> planned = options.Outputs();
  if (std::count_if(planned.begin() + 1, planned.end(),
                    [](auto& output) { return output.path == "-"; }) > 1) {
    return Invalid(
        "only one of --summary, --html, --players and --ledger can go to standard output");
  }
  const ReportFormat formats[] = {options.format, ReportFormat::kHtml, ReportFormat::kPlayers,
                                  ReportFormat::kLedger, ReportFormat::kSummary};
  for (size_t i = 0; i < planned.size(); ++i) {
    if (planned[i].path.empty()) continue;
    RETURN_IF_ERROR(outputs_.emplace_back(planned[i], formats[i]).file.status());
  }
  return absl::OkStatus();
}

absl::Status ReportFiles::Add(const Finding& found) {
  if (repeats_.Drop(found.record, counts_)) return absl::OkStatus();
  return found.record.kind() == v1::KIND_PLAYED_ON ? played_on_.Add(found.record)
                                                   : WriteFinding(found, found.record);
}

absl::Status ReportFiles::AddStored(FindingSorter& findings) {
  return findings.VisitInOrder([&](const v1::Finding& stored) {
    if (repeats_.Drop(stored, counts_)) return absl::OkStatus();
    return WriteFinding(Finding::FromStored(stored), stored);
  });
}

absl::Status ReportFiles::WriteFinding(const Finding& found, const v1::Finding& json) {
  const auto row_of = [&](ReportFormat format) -> std::string {
    switch (format) {
      case ReportFormat::kText:
        return FindingAsText(found);
      case ReportFormat::kJsonLines:
        return ToJson(json) + "\n";
      case ReportFormat::kCsv:
        return FindingAsCsv(found.record);
      case ReportFormat::kHtml:
        return FindingAsHtml(found);
      case ReportFormat::kLedger:
        return LedgerRows(found.record);
      case ReportFormat::kPlayers:
        players_.Add(found.record);
        break;
      case ReportFormat::kSummary:
        break;
    }
    return "";
  };
  absl::Status status;
  for (Output& output : outputs_) status.Update(output.Write(row_of(output.format)));
  return status;
}

absl::Status ReportFiles::Flush() {
  return outputs_.empty() ? absl::OkStatus() : outputs_.front().file.Flush();
}

absl::StatusOr<AuditOutcome> ReportFiles::Finish(v1::Summary summary) {
  counts_.Summarize(summary);
  RETURN_IF_ERROR(played_on_.VisitInOrder([&](const v1::Finding& finding) {
    return WriteFinding(Finding::FromStored(finding), finding);
  }));
  for (Output& output : outputs_) {
    RETURN_IF_ERROR(output.Write(TailOf(output.format, summary, players_)));
    RETURN_IF_ERROR(output.file.Flush());
  }

  AuditOutcome outcome = OutcomeOf(summary);
  const auto earlier = std::ranges::find_if(
      outputs_, [](const Output& output) { return output.file.replaces_content(); });
  if (summary.games() == 0 && !outcome.errors.empty() && earlier != outputs_.end()) {
    outcome.warnings.push_back(Printable(earlier->file.path()) +
                               ": left as it was, and no file written, as no game was read");
    return outcome;
  }
  for (Output& output : outputs_) RETURN_IF_ERROR(output.file.Close());
  return outcome;
}

}  // namespace flagfall
