#include "adjudicator/audit/run/audit.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "adjudicator/audit/judge/remarks.h"
#include "adjudicator/audit/judge/versions.h"
#include "adjudicator/audit/run/checkpoint.h"
#include "adjudicator/audit/run/file_audit.h"
#include "adjudicator/audit/run/progress_bar.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

uint64_t BytesToRead(const AuditInput& input) {
  return input.range.empty() ? 0 : std::min(input.bytes, input.range.end);
}

PlannedOutput CheckpointOutput(const AuditOptions& options) {
  return {options.checkpoint_path, purpose::kCheckpoint, options.report.force};
}

class AuditRun {
 public:
  AuditRun(std::vector<AuditInput> inputs, AuditPlan plan, const AuditOptions& options)
      : inputs_(std::move(inputs)),
        plan_(std::move(plan)),
        options_(options),
        starts_(inputs_.size(), Bookmark{}),
        identifies_games_(inputs_.size(), true) {
    summary_.set_flagfall_summary(kSummaryVersion);
    for (const AuditInput& input : inputs_) {
      v1::AuditedFile& file = *summary_.add_files();
      file.set_file(ToUtf8(input.path));
      file.set_bytes(static_cast<double>(input.bytes));
      file.set_games(0);
    }
    *summary_.mutable_settings() = plan_.settings;
    if (options.shard) *summary_.mutable_shard() = *options.shard;
  }

  absl::StatusOr<AuditOutcome> Run() {
    RETURN_IF_ERROR(report_.Open(options_.report));
    if (!options_.checkpoint_path.empty()) RETURN_IF_ERROR(Resume());
    RETURN_IF_ERROR(AuditRemainingFiles());
    if (checkpoint_) RETURN_IF_ERROR(ReportCheckpoint());
    for (size_t i = 0; i < inputs_.size(); ++i) {
      v1::AuditedFile& file = FileOf(i);
      file.set_identity(inputs_[i].identity);
      AddWarning(inputs_[i].left_out, file);
    }
    return report_.Finish(std::move(summary_));
  }

 private:
  v1::AuditedFile& FileOf(size_t index) { return *summary_.mutable_files(static_cast<int>(index)); }

  absl::Status Resume() {
    v1::CheckpointHead head;
    head.set_flagfall_checkpoint(kCheckpointVersion);
    head.set_examines_unknown_endings(true);
    *head.mutable_audit() = summary_;
    for (const AuditInput& input : inputs_) {
      if (input.is_stream) {
        return Invalid(input.path,
                       ": --checkpoint must be able to read its input again, so not from a pipe");
      }
      head.add_modified(input.modified);
    }
    checkpoint_.emplace(CheckpointOutput(options_));
    const bool default_effort = options_.settings.effort() == v1::EFFORT_UNSPECIFIED;
    RETURN_IF_ERROR(checkpoint_->Open(head, default_effort));
    *summary_.mutable_settings() = checkpoint_->head().audit().settings();
    summary_.set_unknown_endings_skipped(!checkpoint_->head().examines_unknown_endings());
    plan_ = AuditPlan::For(summary_.settings()).value();
    return VisitSavedSteps([&](const v1::CheckpointStep& step) {
      const size_t index = step.file_number() - 1;
      report_.counts().AddStored(step.breakdown(), step.endings_not_understood());
      FileOf(index) = step.file();
      starts_[index] = {step.file_offset(), step.text_offset(), step.text_done(),
                        static_cast<GameFormat>(step.format())};
      if (step.file_finished()) starts_[index].reset();
      identifies_games_[index] = step.identifies_games();
      return absl::OkStatus();
    });
  }

  // The checkpoint may also have files that this run was not given, or leaves out.
  absl::Status VisitSavedSteps(const Checkpoint::StepVisitor& visit) {
    return checkpoint_->VisitSteps([&](const v1::CheckpointStep& step) {
      const size_t index = step.file_number() - 1;
      return index < inputs_.size() && inputs_[index].left_out.empty() ? visit(step)
                                                                       : absl::OkStatus();
    });
  }

  // A file that was tried again has its steps after those of later files.
  absl::Status ReportCheckpoint() {
    FindingSorter sorter;
    RETURN_IF_ERROR(VisitSavedSteps([&](const v1::CheckpointStep& step) {
      absl::Status status;
      for (const v1::Finding& finding : step.findings()) status.Update(sorter.Add(finding));
      return status;
    }));
    return report_.AddStored(sorter);
  }

  absl::Status AuditRemainingFiles() {
    uint64_t total_bytes = 0;
    uint64_t begun_bytes = 0;
    for (size_t i = 0; i < inputs_.size(); ++i) {
      total_bytes += BytesToRead(inputs_[i]);
      if (starts_[i]) begun_bytes += starts_[i]->file_offset;
      if (!starts_[i]) progress_.bytes += BytesToRead(inputs_[i]);
      progress_.games += static_cast<uint64_t>(FileOf(i).games());
    }
    if (std::ranges::any_of(inputs_, [](auto& input) { return input.is_stream && !input.bytes; })) {
      total_bytes = 0;
    }
    ProgressBar bar(options_.show_progress, total_bytes,
                    {progress_.bytes + begun_bytes, progress_.games});
    std::vector<Engine> engines;
    engines.reserve(options_.threads);
    for (int i = 0; i < options_.threads; ++i) engines.emplace_back(plan_.engine);
    for (size_t i = 0; i < inputs_.size(); ++i) {
      if (!starts_[i] || inputs_[i].range.empty()) continue;
      const auto take = [&](FileStep& step) { return Take(i, step, bar); };
      RETURN_IF_ERROR(AuditFile(inputs_[i], *starts_[i], plan_, engines, take));
      progress_.bytes += BytesToRead(inputs_[i]);
    }
    return absl::OkStatus();
  }

  absl::Status Take(size_t index, FileStep& step, ProgressBar& bar) {
    v1::AuditedFile& file = FileOf(index);
    if (inputs_[index].in_folder && absl::IsInvalidArgument(step.audit.status) &&
        !IsNamedAsGames(file.file())) {
      step.audit.warnings.push_back("passed over: " +
                                    ToUtf8(std::string(step.audit.status.message())));
      step.audit.status = absl::OkStatus();
    }
    step.audit.AppendTo(file, index + 1);
    report_.counts().Add(step.audit.breakdown);

    absl::Status status;
    if (checkpoint_) {
      status = Save(index, step);
    } else if (!step.audit.findings.empty()) {
      bar.Erase();
      for (const Finding& finding : step.audit.findings) status.Update(report_.Add(finding));
      status.Update(report_.Flush());
    }
    progress_.games += step.audit.games;
    bar.Update({progress_.bytes + step.bytes_done, progress_.games});
    return status;
  }

  // Several steps make one line of the checkpoint, so that it grows slowly.
  absl::Status Save(size_t index, FileStep& step) {
    constexpr std::chrono::milliseconds kInterval(250);
    constexpr int kMostUnsavedFindings = 1'000;
    for (Finding& finding : step.audit.findings) {
      if (!identifies_games_[index]) finding.record.clear_identity();
      unsaved_.mutable_findings()->Add(std::move(finding.record));
    }
    unsaved_breakdown_.Add(step.audit.breakdown);
    const auto now = std::chrono::steady_clock::now();
    if (!step.last && now - saved_at_ < kInterval &&
        unsaved_.findings_size() < kMostUnsavedFindings) {
      return absl::OkStatus();
    }
    saved_at_ = now;
    std::exchange(unsaved_breakdown_, {})
        .Store(*unsaved_.mutable_breakdown(), *unsaved_.mutable_endings_not_understood());
    unsaved_.set_file_number(index + 1);
    *unsaved_.mutable_file() = FileOf(index);
    unsaved_.set_file_finished(step.last);
    unsaved_.set_identifies_games(identifies_games_[index]);
    unsaved_.set_system_error(absl::IsUnavailable(step.audit.status));
    unsaved_.set_file_offset(step.end.file_offset);
    unsaved_.set_text_offset(step.end.text_offset);
    unsaved_.set_text_done(step.end.text_done);
    unsaved_.set_format(static_cast<uint32_t>(step.end.format.value_or(GameFormat::kPgn)));
    return checkpoint_->Append(std::exchange(unsaved_, {}));
  }

  const std::vector<AuditInput> inputs_;
  AuditPlan plan_;
  const AuditOptions& options_;
  ReportFiles report_;
  v1::Summary summary_;
  // Where this run takes each file up; nothing if an earlier run finished it.
  std::vector<std::optional<Bookmark>> starts_;
  std::vector<bool> identifies_games_;  // As in v1::CheckpointStep.
  Progress progress_;                   // Its bytes are those of the finished files.

  std::optional<Checkpoint> checkpoint_;
  v1::CheckpointStep unsaved_;
  Breakdown unsaved_breakdown_;
  std::chrono::steady_clock::time_point saved_at_;
};

}  // namespace

absl::StatusOr<AuditOutcome> Audit(const std::vector<std::string>& paths,
                                   const AuditOptions& options) {
  ASSIGN_OR_RETURN(AuditPlan plan, AuditPlan::For(options.settings));
  std::vector<PlannedOutput> outputs = options.report.Outputs();
  outputs.push_back(CheckpointOutput(options));
  ASSIGN_OR_RETURN(std::vector<AuditInput> inputs, ListInputs(paths, outputs));
  LeaveOutReports(inputs);
  if (options.shard) RETURN_IF_ERROR(TakeShard(*options.shard, inputs));
  return AuditRun(std::move(inputs), std::move(plan), options).Run();
}

}  // namespace flagfall
