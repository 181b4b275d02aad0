#include "adjudicator/audit/run/merged_summary.h"

#include <algorithm>
#include <filesystem>

#include "adjudicator/audit/judge/remarks.h"
#include "adjudicator/base/status.h"
#include "adjudicator/protocol/codec.h"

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

}  // namespace

absl::Status MergedSummary::Add(const std::string& path, v1::Summary summary) {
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

absl::StatusOr<v1::Summary> MergedSummary::Join(Breakdown& counts) {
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

absl::Status MergedSummary::Renumber(v1::Finding& finding, const std::string& path) const {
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

// Release 0.1 had no count of unknown endings. Quick effort was its default, so its audits go
// with today's of the same command.
absl::Status MergedSummary::AddSettings(const v1::Summary& summary) {
  v1::AuditSettings& merged = *merged_.mutable_settings();
  v1::AuditSettings settings = summary.settings();
  const bool is_old = summary.unknown_endings_skipped() || !summary.totals().has_unknown_endings();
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

absl::Status MergedSummary::JoinShards(const Shards& shards) {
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

absl::Status MergedSummary::Claim(const v1::AuditedFile& file, const Part& audit) {
  if (file.bytes() == 0) return absl::OkStatus();
  const std::filesystem::path plain = std::filesystem::path(file.file()).lexically_normal();
  for (const std::string& name : {plain.generic_string(), file.identity()}) {
    const Part* owner = owners_.try_emplace({name, file.bytes()}, &audit).first->second;
    if (name.empty() || owner == &audit) continue;
    return Invalid(audit.path, ": this covers ", file.file(), ", which is also in ", owner->path);
  }
  return absl::OkStatus();
}

}  // namespace flagfall
