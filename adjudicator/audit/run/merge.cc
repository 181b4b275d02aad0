#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/audit/judge/records.h"
#include "adjudicator/audit/judge/tally.h"
#include "adjudicator/audit/report/wording.h"
#include "adjudicator/audit/run/audit.h"
#include "adjudicator/base/descriptor.h"
#include "adjudicator/engine/codec.h"
#include "adjudicator/formats/byte_masks.h"
#include "adjudicator/formats/containers/read_file.h"
#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

struct SummaryPart {
  std::string path;
  v1::Summary summary;
};

// One audit's summaries, by shard number.
using ShardSet = std::map<uint32_t, SummaryPart>;

// A finding in protobuf's binary form, which takes a fraction of the memory.
struct PackedFinding {
  uint32_t file_number;
  double game;
  std::string bytes;

  std::pair<uint32_t, double> place() const { return {file_number, game}; }
};

bool SameFile(const v1::AuditedFile& a, const v1::AuditedFile& b) {
  return a.file() == b.file() && a.bytes() == b.bytes();
}

bool WasPiped(const v1::AuditedFile& file) { return file.bytes() == 0 && file.games() > 0; }

// A pipe has no size to know it by, so only equal counts show that two audits read the same.
bool SameFiles(const v1::Summary& a, const v1::Summary& b) {
  if (std::ranges::any_of(a.files(), WasPiped)) return ToJson(a) == ToJson(b);
  return std::ranges::equal(a.files(), b.files(), SameFile);
}

size_t CommonPrefixLength(const std::string& a, const std::string& b) {
  return std::ranges::mismatch(a, b).in1 - a.begin();
}

// Where a file of one audit stands in the merged one.
struct MergedFile {
  int number;
  const SummaryPart* part;
};

class Merger {
 public:
  absl::Status Read(const std::string& path) {
    absl::StatusOr<std::string> text = ReadTextFile(path, std::string().max_size());
    if (!text.ok()) return At(path, text.status());
    // Inside a string the quotation marks would be escaped.
    if (text->find("\"flagfallSummary\":") != std::string::npos) {
      return At(path, AddSummary(path, *text));
    }
    findings_files_.emplace_back(path, *std::move(text));
    return absl::OkStatus();
  }

  absl::StatusOr<AuditOutcome> Write(const ReportOptions& options) {
    if (absl::Status status = Join(); !status.ok()) return status;
    const absl::StatusOr<std::unique_ptr<Report>> report = OpenReport(options);
    if (!report.ok()) return report.status();
    v1::Finding finding;
    for (const PackedFinding& packed : findings_) {
      finding.ParseFromString(packed.bytes);
      if (absl::Status status = (*report)->Add(finding); !status.ok()) return status;
    }
    if (absl::Status status = (*report)->Finish(merged_); !status.ok()) return status;
    return OutcomeOf(merged_);
  }

 private:
  absl::Status AddSummary(const std::string& path, std::string_view json) {
    v1::Summary summary;
    absl::Status status = ParseRecord(json, summary);
    status.Update(CheckVersion("summary", summary.flagfall_summary(), kSummaryVersion));
    if (!status.ok()) return status;
    if (audits_.empty()) *merged_.mutable_settings() = summary.settings();
    if (ToJson(summary.settings()) != ToJson(merged_.settings())) {
      return absl::InvalidArgumentError(
          absl::StrCat("this audit had the settings ", ToJson(summary.settings()), ", but ",
                       audits_[0].begin()->second.path, " had ", ToJson(merged_.settings())));
    }
    auto audit = std::ranges::find_if(audits_, [&](const ShardSet& shards) {
      return SameFiles(shards.begin()->second.summary, summary);
    });
    if (audit == audits_.end()) audit = audits_.emplace(audit);
    const uint32_t number = summary.has_shard() ? summary.shard().number() : 1;
    const uint32_t count = summary.shard().count();
    for (const auto& [other_number, other] : *audit) {
      if (other_number == number || other.summary.shard().count() != count) {
        return absl::InvalidArgumentError("this covers games that are also in " + other.path);
      }
    }
    audit->emplace(number, SummaryPart{path, std::move(summary)});
    return absl::OkStatus();
  }

  absl::Status JoinShards(const ShardSet& shards) {
    const SummaryPart& first = shards.begin()->second;
    const uint32_t count = std::max(first.summary.shard().count(), 1U);
    for (uint32_t number = 1; number <= count; ++number) {
      if (shards.contains(number)) continue;
      return absl::NotFoundError(
          absl::StrCat(first.path, ": the summary of shard ", number, "/", count,
                       " of this audit is missing, or that shard was given other files or paths"));
    }
    for (int i = 0; i < first.summary.files_size(); ++i) {
      v1::AuditedFile& sum = *merged_.add_files();
      sum.set_file(first.summary.files(i).file());
      sum.set_bytes(first.summary.files(i).bytes());
      const SummaryPart* owner =
          owners_.try_emplace({sum.file(), sum.bytes()}, &first).first->second;
      if (owner != &first && sum.bytes() > 0) {
        return absl::InvalidArgumentError(absl::StrCat(first.path, ": this covers ", sum.file(),
                                                       ", which is also in ", owner->path));
      }
      for (const auto& [number, shard] : shards) {
        const v1::AuditedFile& file = shard.summary.files(i);
        merged_files_[{sum.file(), i + 1}].push_back({merged_.files_size(), &shard});
        if (file.games() > 0 && file.games_before() != sum.games()) {
          return absl::DataLossError(absl::StrCat(
              shard.path, ": this shard does not begin where the one before it ends in ",
              file.file(), "; run all shards with the same release on the same files"));
        }
        sum.set_games(sum.games() + file.games());
        if (sum.error().empty()) sum.set_error(file.error());
        if (sum.warning().empty()) sum.set_warning(file.warning());
      }
    }
    for (const auto& [number, shard] : shards) breakdown_.Add(shard.summary.breakdown());
    return absl::OkStatus();
  }

  absl::Status AddFinding(const std::string& path, std::string_view line) {
    v1::Finding finding;
    if (!line.starts_with('{')) {
      return absl::InvalidArgumentError("this is neither a summary nor from --format jsonl");
    }
    absl::Status status = ParseRecord(line, finding);
    status.Update(CheckVersion("finding", finding.flagfall_finding(), kFindingVersion));
    if (!status.ok()) return status;
    const auto files = merged_files_.find({finding.file(), finding.file_number()});
    if (files == merged_files_.end()) {
      return absl::NotFoundError("no summary was given of the audit of " + finding.file());
    }
    // Where audits read different files of one name, findings go with the summary named most alike.
    finding.set_file_number(std::ranges::max(files->second, {}, [&](const MergedFile& file) {
                              return CommonPrefixLength(file.part->path, path);
                            }).number);
    findings_.push_back({finding.file_number(), finding.game(), finding.SerializeAsString()});
    return absl::OkStatus();
  }

  absl::Status AddFindings(const std::string& path, std::string_view text) {
    for (size_t at = 0; (at = SkipSpace(text, at)) < text.size();) {
      const std::string_view line = text.substr(at, FindLineEnd(text, at) - at);
      if (absl::Status status = AddFinding(path, line); !status.ok()) {
        return At(absl::StrCat(path, ":", LineOf(text, line)), status);
      }
      at += line.size();
    }
    return absl::OkStatus();
  }

  absl::Status Join() {
    if (audits_.empty()) {
      return absl::InvalidArgumentError(
          "no summary was given; merge needs each part's --summary file, which shows that nothing "
          "is missing, as well as its findings in --format jsonl");
    }
    merged_.set_flagfall_summary(kSummaryVersion);
    for (const ShardSet& shards : audits_) {
      if (absl::Status status = JoinShards(shards); !status.ok()) return status;
    }
    breakdown_.Summarize(merged_);
    for (auto& [path, text] : findings_files_) {
      if (absl::Status status = AddFindings(path, std::exchange(text, {})); !status.ok()) {
        return status;
      }
    }
    std::ranges::sort(findings_, {}, &PackedFinding::place);
    const auto twice = std::ranges::adjacent_find(findings_, {}, &PackedFinding::place);
    if (twice != findings_.end()) {
      return absl::InvalidArgumentError(
          absl::StrCat("the finding for game ", Digits(twice->game), " of ",
                       merged_.files(twice->file_number - 1).file(), " was given twice"));
    }
    if (findings_.size() == FindingsIn(merged_.totals())) return absl::OkStatus();
    return absl::DataLossError(absl::StrCat("the summaries count ",
                                            Counted(FindingsIn(merged_.totals()), "finding"),
                                            ", but the other files hold ", findings_.size(),
                                            "; give each part's --format jsonl output"));
  }

  std::vector<ShardSet> audits_;
  std::vector<std::pair<std::string, std::string>> findings_files_;  // Path and text.
  v1::Summary merged_;
  Breakdown breakdown_;
  // By a file's name and its number in its own audit.
  std::map<std::pair<std::string, uint32_t>, std::vector<MergedFile>> merged_files_;
  // By a file's name and size: the first audit that read it.
  std::map<std::pair<std::string, double>, const SummaryPart*> owners_;
  std::vector<PackedFinding> findings_;
};

}  // namespace

absl::StatusOr<AuditOutcome> MergeAudits(const std::vector<std::string>& paths,
                                         const ReportOptions& options) {
  const absl::StatusOr<std::vector<AuditInput>> inputs = ListInputs(paths, options.Paths());
  if (!inputs.ok()) return inputs.status();
  Merger merger;
  for (const AuditInput& input : *inputs) {
    if (absl::Status status = merger.Read(input.path); !status.ok()) return status;
  }
  return merger.Write(options);
}

}  // namespace flagfall
