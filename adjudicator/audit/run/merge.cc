#include "adjudicator/audit/run/merge.h"

#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/audit/judge/versions.h"
#include "adjudicator/audit/run/finding_sorter.h"
#include "adjudicator/audit/run/inputs.h"
#include "adjudicator/audit/run/merged_summary.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/containers/text_stream.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

// The lines of a file that are not blank.
class PartReader {
 public:
  explicit PartReader(const std::string& path) : path_(path), lines_(path) { Advance(); }

  bool AtEnd() const { return at_end_; }
  std::string_view line() const { return line_; }
  // Inside a string the quotation marks would be escaped.
  bool HasKey(std::string_view quoted_key) const { return line_.find(quoted_key) != line_.npos; }
  void Advance() {
    do {
      at_end_ = !lines_.Next(line_);
      line_ = at_end_ ? "" : Trim(line_);
    } while (!at_end_ && line_.empty() && !lines_.oversized());
  }

  absl::Status status() const { return At(path_, lines_.status()); }
  absl::Status Here(const absl::Status& fault) const {
    return At(absl::StrCat(path_, ":", lines_.number()), fault);
  }

 private:
  std::string path_;
  LineReader lines_;
  std::string_view line_;
  bool at_end_ = false;
};

absl::Status NotAPart() { return Invalid("this is neither a summary nor from --format jsonl"); }

// An archive of games that was given by mistake is refused by its beginning.
absl::Status ReadSummary(const std::string& path, PartReader& reader, MergedSummary& merged) {
  constexpr size_t kMostBeforeMark = 4 << 20;
  constexpr char kMark[] = "\"flagfallSummary\"";
  if (!reader.line().starts_with('{') || (reader.line().ends_with('}') && !reader.HasKey(kMark)))
    return reader.Here(NotAPart());
  std::string json;
  bool marked = false;
  for (; !reader.AtEnd() && (marked || json.size() < kMostBeforeMark); reader.Advance()) {
    marked = marked || reader.HasKey(kMark);
    json += reader.line();
  }
  RETURN_IF_ERROR(reader.status());
  v1::Summary summary;
  absl::Status status = marked ? FromStoredJson(json, summary) : NotAPart();
  status.Update(CheckVersion("summary", summary.flagfall_summary(), kSummaryVersion));
  return At(path, status.ok() ? merged.Add(path, std::move(summary)) : status);
}

absl::Status ReadFindings(const std::string& path, PartReader& reader, const MergedSummary& merged,
                          FindingSorter& findings) {
  for (v1::Finding finding; !reader.AtEnd(); reader.Advance()) {
    absl::Status status =
        reader.line().starts_with('{') ? FromStoredJson(reader.line(), finding) : NotAPart();
    status.Update(CheckVersion("finding", finding.flagfall_finding(), kFindingVersion));
    status.Update(merged.Renumber(finding, path));
    if (!status.ok()) return reader.Here(status);
    RETURN_IF_ERROR(findings.Add(finding));
  }
  return reader.status();
}

absl::Status CheckEachGivenOnce(FindingSorter& findings, uint64_t expected) {
  std::optional<FindingPlace> last;
  RETURN_IF_ERROR(findings.VisitInOrder([&](const v1::Finding& finding) {
    const FindingPlace place = FindingPlace::Of(finding);
    if (std::exchange(last, place) != place) return absl::OkStatus();
    return Invalid("the finding for game ", Digits(finding.game()), " of ", finding.file(),
                   " was given twice");
  }));
  if (findings.size() == expected) return absl::OkStatus();
  return Invalid("the summaries count ", Counted(static_cast<double>(expected), "finding"),
                 ", but the other files hold ", findings.size(),
                 "; give each part's --format jsonl output");
}

}  // namespace

absl::StatusOr<AuditOutcome> MergeAudits(const std::vector<std::string>& paths,
                                         const ReportOptions& options) {
  ASSIGN_OR_RETURN(const std::vector<AuditInput> inputs, ListInputs(paths, options.Outputs()));
  ReportFiles report;
  RETURN_IF_ERROR(report.Open(options));

  // Findings wait until every summary is known. Only a pipe is kept open.
  MergedSummary merged;
  std::vector<std::pair<std::string, std::unique_ptr<PartReader>>> findings_files;
  for (const AuditInput& input : inputs) {
    auto reader = std::make_unique<PartReader>(input.path);
    if (reader->AtEnd()) {
      RETURN_IF_ERROR(reader->status());
    } else if (reader->HasKey("\"flagfallFinding\"")) {
      findings_files.emplace_back(input.path, input.is_stream ? std::move(reader) : nullptr);
    } else {
      RETURN_IF_ERROR(ReadSummary(input.path, *reader, merged));
    }
  }
  ASSIGN_OR_RETURN(v1::Summary summary, merged.Join(report.counts()));

  FindingSorter findings;
  for (auto& [path, reader] : findings_files) {
    if (!reader) reader = std::make_unique<PartReader>(path);
    RETURN_IF_ERROR(ReadFindings(path, *reader, merged, findings));
    reader.reset();
  }
  RETURN_IF_ERROR(CheckEachGivenOnce(findings, report.counts().FindingCount()));
  RETURN_IF_ERROR(report.AddStored(findings));
  return report.Finish(std::move(summary));
}

}  // namespace flagfall
