#include "adjudicator/audit/run/merge.h"

#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/audit/judge/records.h"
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

absl::Status NotAPart() {
  return absl::InvalidArgumentError("this is neither a summary nor from --format jsonl");
}

// Inside a string the quotation marks would be escaped.
bool HasKey(std::string_view json, std::string_view quoted_key) {
  return json.find(quoted_key) != std::string_view::npos;
}

// The lines of a file that are not blank.
class PartReader {
 public:
  explicit PartReader(const std::string& path) : path_(path), lines_(path) { Advance(); }

  bool AtEnd() const { return at_end_; }
  std::string_view line() const { return line_; }
  void Advance() {
    do {
      at_end_ = !lines_.Next(line_);
      line_ = at_end_ ? "" : Trim(line_);
    } while (!at_end_ && line_.empty() && !lines_.oversized());
  }

  absl::Status status() const { return At(path_, lines_.status()); }
  absl::Status Here(const absl::Status& fault) const {
    return fault.ok() ? fault : At(absl::StrCat(path_, ":", lines_.number()), fault);
  }

 private:
  std::string path_;
  LineReader lines_;
  std::string_view line_;
  bool at_end_ = false;
};

class Merger {
 public:
  // Findings wait until every summary is known.
  absl::Status Take(const AuditInput& input) {
    auto reader = std::make_unique<PartReader>(input.path);
    if (!reader->AtEnd() && !HasKey(reader->line(), "\"flagfallFinding\"")) {
      return ReadSummary(input.path, *reader);
    }
    if (reader->AtEnd()) return reader->status();
    if (!input.is_stream) reader.reset();
    findings_files_.emplace_back(input.path, std::move(reader));
    return absl::OkStatus();
  }

  absl::StatusOr<AuditOutcome> Write(ReportFiles& report) {
    absl::Status status = summary_.Join();
    for (auto& [path, reader] : findings_files_) {
      if (!status.ok()) return status;
      if (!reader) reader = std::make_unique<PartReader>(path);
      status = ReadFindings(path, *reader);
      reader.reset();
    }
    if (status.ok()) status = CheckEachGivenOnce();
    if (!status.ok()) return status;
    status =
        findings_.VisitInOrder([&](const v1::Finding& each) { return report.AddStored(each); });
    if (!status.ok()) return status;
    return report.Finish(summary_.summary(), summary_.breakdown());
  }

 private:
  // An archive of games that was given by mistake is refused by its beginning.
  absl::Status ReadSummary(const std::string& path, PartReader& reader) {
    constexpr size_t kMostBeforeMark = 4 << 20;
    const auto is_marked = [&] { return HasKey(reader.line(), "\"flagfallSummary\""); };
    if (!reader.line().starts_with('{') || (reader.line().ends_with('}') && !is_marked())) {
      return reader.Here(NotAPart());
    }
    std::string json;
    bool marked = false;
    for (; !reader.AtEnd() && (marked || json.size() < kMostBeforeMark); reader.Advance()) {
      marked = marked || is_marked();
      json += reader.line();
    }
    if (!reader.status().ok()) return reader.status();
    v1::Summary summary;
    absl::Status status = marked ? FromStoredJson(json, summary) : NotAPart();
    status.Update(CheckVersion("summary", summary.flagfall_summary(), kSummaryVersion));
    return At(path, status.ok() ? summary_.Add(path, std::move(summary)) : status);
  }

  absl::Status ReadFindings(const std::string& path, PartReader& reader) {
    for (v1::Finding finding; !reader.AtEnd(); reader.Advance()) {
      absl::Status status =
          reader.line().starts_with('{') ? FromStoredJson(reader.line(), finding) : NotAPart();
      status.Update(CheckVersion("finding", finding.flagfall_finding(), kFindingVersion));
      if (!status.ok()) return reader.Here(status);
      const absl::StatusOr<uint32_t> number = summary_.FileNumberOf(finding, path);
      if (!number.ok()) return reader.Here(number.status());
      finding.set_file_number(*number);
      if (status = findings_.Add(finding); !status.ok()) return status;
    }
    return reader.status();
  }

  absl::Status CheckEachGivenOnce() {
    std::optional<FindingPlace> last;
    absl::Status status = findings_.VisitInOrder([&](const v1::Finding& finding) {
      const FindingPlace place = FindingPlace::Of(finding);
      if (std::exchange(last, place) != place) return absl::OkStatus();
      return absl::InvalidArgumentError(absl::StrCat("the finding for game ",
                                                     Digits(finding.game()), " of ", finding.file(),
                                                     " was given twice"));
    });
    const uint64_t expected = FindingsIn(summary_.summary().totals());
    if (!status.ok() || findings_.size() == expected) return status;
    return absl::DataLossError(absl::StrCat("the summaries count ",
                                            Counted(static_cast<double>(expected), "finding"),
                                            ", but the other files hold ", findings_.size(),
                                            "; give each part's --format jsonl output"));
  }

  MergedSummary summary_;
  // Only a pipe is kept open.
  std::vector<std::pair<std::string, std::unique_ptr<PartReader>>> findings_files_;
  FindingSorter findings_;
};

}  // namespace

absl::StatusOr<AuditOutcome> MergeAudits(const std::vector<std::string>& paths,
                                         const ReportOptions& options) {
  const absl::StatusOr<std::vector<AuditInput>> inputs = ListInputs(paths, options.Outputs());
  if (!inputs.ok()) return inputs.status();
  ReportFiles report;
  if (absl::Status status = report.Open(options); !status.ok()) return status;
  Merger merger;
  for (const AuditInput& input : *inputs) {
    if (absl::Status status = merger.Take(input); !status.ok()) return status;
  }
  return merger.Write(report);
}

}  // namespace flagfall
