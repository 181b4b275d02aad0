#include "adjudicator/audit/run/merge.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/audit/judge/versions.h"
#include "adjudicator/audit/run/inputs.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/containers/text_stream.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

bool SameNameAndSize(const v1::AuditedFile& a, const v1::AuditedFile& b) {
  return a.file() == b.file() && a.bytes() == b.bytes();
}

bool WasPiped(const v1::AuditedFile& file) { return file.bytes() == 0 && file.games() > 0; }

// A pipe has no size to know it by, so only equal counts show that two audits read the same.
bool SameFiles(const v1::Summary& a, const v1::Summary& b) {
  if (std::ranges::any_of(a.files(), WasPiped)) return ToJson(a) == ToJson(b);
  return std::ranges::equal(a.files(), b.files(), SameNameAndSize);
}

// Adds what one shard says of a file to what the shards before it said.
void AddShardOfFile(const v1::AuditedFile& file, v1::AuditedFile& sum) {
  sum.set_file(file.file());
  sum.set_bytes(file.bytes());
  sum.set_games(sum.games() + file.games());
  if (sum.identity().empty()) sum.set_identity(file.identity());
  const bool ends_file = !file.error().empty() && !file.error().starts_with(kErrorAtGame);
  if (sum.error().empty() || (ends_file && sum.error().starts_with(kErrorAtGame)))
    sum.set_error(file.error());
  for (const std::string& note : file.notes()) AddNote(note, sum);
  // A shard reads all that comes before its own part, so it has the earlier warnings too.
  if (file.warning().starts_with(sum.warning())) sum.clear_warning();
  AddWarning(file.warning(), sum);
}

// Adds up the summaries of audits that were run apart, if together they cover each game once.
class MergedSummary {
 public:
  // `path` is where the summary came from.
  absl::Status Add(const std::string& path, v1::Summary summary) {
    RETURN_IF_ERROR(AddSettings(summary));
    auto audit = std::ranges::find_if(audits_, [&](const Shards& shards) {
      return SameFiles(shards.begin()->second.summary, summary);
    });
    if (audit == audits_.end()) audit = audits_.emplace(audit);
    const uint32_t number = summary.has_shard() ? summary.shard().number() : 1;
    for (const auto& [other_number, other] : *audit) {
      if (other_number == number || other.summary.shard().count() != summary.shard().count())
        return Invalid("this covers games that are also in ", other.path);
    }
    audit->emplace(number, Part{path, std::move(summary)});
    return absl::OkStatus();
  }

  // Once all are in. The result has their settings and files, and `counts` get the rest.
  absl::StatusOr<v1::Summary> Join(Breakdown& counts) {
    if (audits_.empty()) {
      return Invalid(
          "no summary was given; merge needs each part's --summary file, which shows that nothing "
          "is missing, as well as its findings in --format jsonl");
    }
    for (const Shards& shards : audits_) {
      RETURN_IF_ERROR(JoinShards(shards));
      for (const auto& [number, shard] : shards)
        counts.AddStored(shard.summary.breakdown(), shard.summary.endings_not_understood());
    }
    if (any_quick_) merged_.mutable_settings()->set_effort(v1::EFFORT_QUICK);
    return merged_;
  }

  // Gives the finding's file its number in the joined audit. `path` is where the finding came from.
  absl::Status Renumber(v1::Finding& finding, const std::string& path) const {
    const auto files = merged_files_.find({finding.file(), finding.file_number()});
    if (files == merged_files_.end())
      return absl::NotFoundError("no summary was given of the audit of " + finding.file());
    // Where audits read different files of one name, findings go with the summary named most alike.
    const auto common_prefix = [&](const MergedFile& file) {
      return std::ranges::mismatch(path, file.part->path).in1 - path.begin();
    };
    finding.set_file_number(std::ranges::max(files->second, {}, common_prefix).number);
    return absl::OkStatus();
  }

 private:
  struct Part {
    std::string path;
    v1::Summary summary;
  };
  using Shards = std::map<uint32_t, Part>;  // One audit's summaries, by shard number.
  struct MergedFile {
    int number;
    const Part* part;
  };

  // Release 0.1 had no count of unknown endings. Quick effort was its default, so its audits go
  // with today's of the same command.
  absl::Status AddSettings(const v1::Summary& summary) {
    v1::AuditSettings& merged = *merged_.mutable_settings();
    v1::AuditSettings settings = summary.settings();
    const bool is_old =
        summary.unknown_endings_skipped() || !summary.totals().has_unknown_endings();
    const bool quick = settings.effort() == v1::EFFORT_QUICK;
    const bool old_default = quick && is_old;
    if (audits_.empty()) merged = settings;
    if (old_default) settings.set_effort(merged.effort());
    if (!effort_is_chosen_) merged.set_effort(settings.effort());
    effort_is_chosen_ |= !old_default;
    any_quick_ |= quick;
    if (is_old) merged_.set_unknown_endings_skipped(true);
    if (ToJson(settings) == ToJson(merged)) return absl::OkStatus();
    return Invalid("this audit had the settings ", ToJson(summary.settings()), ", but ",
                   audits_[0].begin()->second.path, " had ", ToJson(merged));
  }

  absl::Status JoinShards(const Shards& shards) {
    const Part& first = shards.begin()->second;
    const uint32_t count = std::max(first.summary.shard().count(), 1U);
    for (uint32_t number = 1; number <= count; ++number) {
      if (shards.contains(number)) continue;
      return Invalid(first.path, ": the summary of shard ", number, "/", count,
                     " of this audit is missing, or that shard was given other files or paths");
    }
    for (int index = 0; index < first.summary.files_size(); ++index) {
      RETURN_IF_ERROR(Claim(first.summary.files(index), first));
      v1::AuditedFile& sum = *merged_.add_files();
      for (const auto& [number, shard] : shards) {
        const v1::AuditedFile& file = shard.summary.files(index);
        merged_files_[{file.file(), index + 1}].push_back({merged_.files_size(), &shard});
        if (file.games() > 0 && file.games_before() != sum.games()) {
          return Invalid(shard.path, ": this shard does not begin where the one before it ends in ",
                         file.file(), "; run all shards with the same release on the same files");
        }
        AddShardOfFile(file, sum);
      }
    }
    return absl::OkStatus();
  }

  absl::Status Claim(const v1::AuditedFile& file, const Part& audit) {
    if (file.bytes() == 0) return absl::OkStatus();
    const std::filesystem::path plain = std::filesystem::path(file.file()).lexically_normal();
    for (const std::string& name : {plain.generic_string(), file.identity()}) {
      const Part* owner = owners_.try_emplace({name, file.bytes()}, &audit).first->second;
      if (name.empty() || owner == &audit) continue;
      return Invalid(audit.path, ": this covers ", file.file(), ", which is also in ", owner->path);
    }
    return absl::OkStatus();
  }

  std::vector<Shards> audits_;
  v1::Summary merged_;
  bool effort_is_chosen_ = false;  // By a summary in which it cannot be an old default.
  bool any_quick_ = false;
  // By a file's name and its number in its own audit.
  std::map<std::pair<std::string, uint32_t>, std::vector<MergedFile>> merged_files_;
  // By a file's name or identity, and its size: the first audit that read it.
  std::map<std::pair<std::string, double>, const Part*> owners_;
};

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
