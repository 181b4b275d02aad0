#include "adjudicator/audit/run/report_files.h"

#include <algorithm>
#include <utility>

#include "adjudicator/protocol/codec.h"
#include "adjudicator/report/html_report.h"
#include "adjudicator/report/phrases.h"
#include "adjudicator/report/text_report.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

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
  if (!std::exchange(begun, true)) {
    if (layout == Layout::kCsv) file.Write(CsvHeader()).IgnoreError();
    if (layout == Layout::kLedger) file.Write(LedgerHeader()).IgnoreError();
    if (layout == Layout::kHtml) file.Write(HtmlHead()).IgnoreError();
  }
  return file.Write(text);
}

absl::Status ReportFiles::Open(const ReportOptions& options) {
  const std::vector<PlannedOutput> planned = options.Outputs();
  if (std::count_if(planned.begin() + 1, planned.end(),
                    [](auto& output) { return output.path == "-"; }) > 1) {
    return absl::InvalidArgumentError(
        "only one of --summary, --html, --players and --ledger can go to standard output");
  }
  Layout findings = Layout::kText;
  if (options.format == FindingsFormat::kJsonLines) findings = Layout::kJsonLines;
  if (options.format == FindingsFormat::kCsv) findings = Layout::kCsv;
  const Layout layouts[] = {findings, Layout::kHtml, Layout::kPlayers, Layout::kLedger,
                            Layout::kSummary};
  for (size_t i = 0; i < planned.size(); ++i) {
    if (planned[i].path.empty()) continue;
    const absl::Status& status = outputs_.emplace_back(planned[i], layouts[i]).file.status();
    if (!status.ok()) return status;
  }
  return absl::OkStatus();
}

absl::Status ReportFiles::Add(const Finding& found) {
  if (repeats_.IsRepeat(found.record)) return absl::OkStatus();
  return found.record.kind() == v1::KIND_PLAYED_ON ? played_on_.Add(found.record)
                                                   : WriteFinding(found, found.record);
}

absl::Status ReportFiles::AddStored(const v1::Finding& stored) {
  if (repeats_.IsRepeat(stored)) return absl::OkStatus();
  return stored.kind() == v1::KIND_PLAYED_ON ? played_on_.Add(stored)
                                             : WriteFinding(Finding::FromStored(stored), stored);
}

absl::Status ReportFiles::WriteFinding(const Finding& found, const v1::Finding& json) {
  const v1::Finding& finding = found.record;
  absl::Status status;
  for (Output& output : outputs_) {
    switch (output.layout) {
      case Layout::kText:
        status.Update(output.Write(FindingAsText(found)));
        break;
      case Layout::kJsonLines:
        status.Update(output.Write(ToJson(json) + "\n"));
        break;
      case Layout::kCsv:
        status.Update(output.Write(FindingAsCsv(finding)));
        break;
      case Layout::kHtml:
        status.Update(output.Write(FindingAsHtml(found)));
        break;
      case Layout::kPlayers:
        players_.Add(finding);
        break;
      case Layout::kLedger:
        status.Update(output.Write(LedgerRows(finding)));
        break;
      case Layout::kSummary:
        break;
    }
  }
  return status;
}

absl::Status ReportFiles::Flush() {
  return outputs_.empty() ? absl::OkStatus() : outputs_.front().file.Flush();
}

std::string ReportFiles::TailOf(Layout layout, const v1::Summary& summary) const {
  switch (layout) {
    case Layout::kText:
      return SummaryAsText(summary);
    case Layout::kHtml:
      return HtmlTail(summary);
    case Layout::kPlayers:
      return players_.AsCsv();
    case Layout::kSummary:
      return ToIndentedJson(summary);
    case Layout::kJsonLines:
    case Layout::kCsv:
    case Layout::kLedger:
      break;
  }
  return "";
}

absl::StatusOr<AuditOutcome> ReportFiles::Finish(v1::Summary summary, Breakdown breakdown) {
  repeats_.Recount(breakdown);
  breakdown.Summarize(summary);
  absl::Status status = played_on_.VisitInOrder([&](const v1::Finding& finding) {
    return WriteFinding(Finding::FromStored(finding), finding);
  });
  for (Output& output : outputs_) {
    if (status.ok()) status = output.Write(TailOf(output.layout, summary));
    if (status.ok()) status = output.file.Flush();
  }
  if (!status.ok()) return status;

  AuditOutcome outcome = OutcomeOf(summary);
  const auto earlier = std::ranges::find_if(
      outputs_, [](const Output& output) { return output.file.replaces_content(); });
  if (summary.games() == 0 && !outcome.errors.empty() && earlier != outputs_.end()) {
    outcome.warnings.push_back(Printable(earlier->file.path()) +
                               ": left as it was, and no file written, as no game was read");
    return outcome;
  }
  for (Output& output : outputs_) {
    if (status = output.file.Close(); !status.ok()) return status;
  }
  return outcome;
}

}  // namespace flagfall
