#include "adjudicator/audit/run/merged_summary.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "adjudicator/audit/judge/records.h"
#include "adjudicator/protocol/codec.h"

namespace flagfall {
namespace {

// "s.pgn" for "./s.pgn".
std::string PlainPath(const std::string& path) {
  return std::filesystem::path(path).lexically_normal().generic_string();
}

bool SameNameAndSize(const v1::AuditedFile& a, const v1::AuditedFile& b) {
  return a.file() == b.file() && a.bytes() == b.bytes();
}

bool WasPiped(const v1::AuditedFile& file) { return file.bytes() == 0 && file.games() > 0; }

// A pipe has no size to know it by, so only equal counts show that two audits read the same.
bool SameFiles(const v1::Summary& a, const v1::Summary& b) {
  if (std::ranges::any_of(a.files(), WasPiped)) return ToJson(a) == ToJson(b);
  return std::ranges::equal(a.files(), b.files(), SameNameAndSize);
}

size_t CommonPrefixLength(const std::string& a, const std::string& b) {
  return std::ranges::mismatch(a, b).in1 - a.begin();
}

// Release 0.1 had no such count.
bool SkippedUnknownEndings(const v1::Summary& summary) {
  return summary.unknown_endings_skipped() || !summary.totals().has_unknown_endings();
}

}  // namespace

// Quick effort was the default of release 0.1, so its audits go with today's of the same command.
absl::Status MergedSummary::AddSettings(const v1::Summary& summary) {
  v1::AuditSettings& merged = *merged_.mutable_settings();
  v1::AuditSettings settings = summary.settings();
  const bool quick = settings.effort() == v1::EFFORT_QUICK;
  const bool old_default = quick && SkippedUnknownEndings(summary);
  if (audits_.empty()) merged = settings;
  if (old_default) settings.set_effort(merged.effort());
  if (!effort_is_chosen_) merged.set_effort(settings.effort());
  effort_is_chosen_ |= !old_default;
  any_quick_ |= quick;
  if (SkippedUnknownEndings(summary)) merged_.set_unknown_endings_skipped(true);
  if (ToJson(settings) == ToJson(merged)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("this audit had the settings ", ToJson(summary.settings()), ", but ",
                   audits_[0].begin()->second.path, " had ", ToJson(merged)));
}

absl::Status MergedSummary::Add(const std::string& path, v1::Summary summary) {
  if (absl::Status status = AddSettings(summary); !status.ok()) return status;
  auto audit = std::ranges::find_if(audits_, [&](const Shards& shards) {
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
  audit->emplace(number, Part{path, std::move(summary)});
  return absl::OkStatus();
}

absl::Status MergedSummary::Claim(const v1::AuditedFile& file, const Part& audit) {
  if (file.bytes() == 0) return absl::OkStatus();
  for (const std::string& name : {PlainPath(file.file()), file.identity()}) {
    const Part* owner = owners_.try_emplace({name, file.bytes()}, &audit).first->second;
    if (name.empty() || owner == &audit) continue;
    return absl::InvalidArgumentError(absl::StrCat(audit.path, ": this covers ", file.file(),
                                                   ", which is also in ", owner->path));
  }
  return absl::OkStatus();
}

absl::Status MergedSummary::JoinFile(const Shards& shards, int index) {
  const Part& first = shards.begin()->second;
  if (absl::Status status = Claim(first.summary.files(index), first); !status.ok()) return status;
  v1::AuditedFile& sum = *merged_.add_files();
  for (const auto& [number, shard] : shards) {
    const v1::AuditedFile& file = shard.summary.files(index);
    merged_files_[{file.file(), index + 1}].push_back(
        {static_cast<uint32_t>(merged_.files_size()), &shard});
    if (file.games() > 0 && file.games_before() != sum.games()) {
      return absl::DataLossError(
          absl::StrCat(shard.path, ": this shard does not begin where the one before it ends in ",
                       file.file(), "; run all shards with the same release on the same files"));
    }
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
  return absl::OkStatus();
}

absl::Status MergedSummary::JoinShards(const Shards& shards) {
  const Part& first = shards.begin()->second;
  const uint32_t count = std::max(first.summary.shard().count(), 1U);
  for (uint32_t number = 1; number <= count; ++number) {
    if (shards.contains(number)) continue;
    return absl::NotFoundError(
        absl::StrCat(first.path, ": the summary of shard ", number, "/", count,
                     " of this audit is missing, or that shard was given other files or paths"));
  }
  for (int index = 0; index < first.summary.files_size(); ++index) {
    if (absl::Status status = JoinFile(shards, index); !status.ok()) return status;
  }
  for (const auto& [number, shard] : shards) breakdown_.AddStored(shard.summary);
  return absl::OkStatus();
}

absl::Status MergedSummary::Join() {
  if (audits_.empty()) {
    return absl::InvalidArgumentError(
        "no summary was given; merge needs each part's --summary file, which shows that nothing "
        "is missing, as well as its findings in --format jsonl");
  }
  for (const Shards& shards : audits_) {
    if (absl::Status status = JoinShards(shards); !status.ok()) return status;
  }
  if (any_quick_) merged_.mutable_settings()->set_effort(v1::EFFORT_QUICK);
  breakdown_.Summarize(merged_);
  return absl::OkStatus();
}

absl::StatusOr<uint32_t> MergedSummary::FileNumberOf(const v1::Finding& finding,
                                                     const std::string& path) const {
  const auto files = merged_files_.find({finding.file(), finding.file_number()});
  if (files == merged_files_.end()) {
    return absl::NotFoundError("no summary was given of the audit of " + finding.file());
  }
  // Where audits read different files of one name, findings go with the summary named most alike.
  const auto likeness = [&](const MergedFile& file) {
    return CommonPrefixLength(file.part->path, path);
  };
  return std::ranges::max(files->second, {}, likeness).number;
}

}  // namespace flagfall
