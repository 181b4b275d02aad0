#include "adjudicator/audit/run/audit.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/audit/judge/records.h"
#include "adjudicator/audit/report/wording.h"
#include "adjudicator/audit/run/checkpoint.h"
#include "adjudicator/audit/run/file_audit.h"
#include "adjudicator/audit/run/progress_bar.h"
#include "adjudicator/engine/analysis_message.h"
#include "adjudicator/engine/ruling_message.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

v1::Summary BlankSummary(const std::vector<AuditInput>& inputs, const AuditOptions& options) {
  v1::Summary summary;
  summary.set_flagfall_summary(kSummaryVersion);
  for (const AuditInput& input : inputs) {
    v1::AuditedFile& file = *summary.add_files();
    file.set_file(ToUtf8(input.path));
    file.set_bytes(input.bytes);
    file.set_games(0);
  }
  v1::AuditSettings& settings = *summary.mutable_settings();
  settings.set_effort(options.judge.effort == Effort::kFull ? v1::EFFORT_FULL : v1::EFFORT_QUICK);
  if (options.judge.rules) settings.set_rules(ToProto(*options.judge.rules));
  settings.set_resignations(options.judge.resignations);
  settings.set_max_nodes(options.judge.max_nodes);
  if (options.variant) settings.set_variant(VariantKey(*options.variant));
  if (options.shard) {
    summary.mutable_shard()->set_number(options.shard->number);
    summary.mutable_shard()->set_count(options.shard->count);
  }
  return summary;
}

uint64_t BytesToRead(const AuditInput& input) {
  return input.range.empty() ? 0 : std::min(input.bytes, input.range.end);
}

class AuditRun {
 public:
  AuditRun(std::vector<AuditInput> inputs, const AuditOptions& options, Report& report)
      : inputs_(std::move(inputs)),
        options_(options),
        report_(report),
        summary_(BlankSummary(inputs_, options)) {}

  absl::StatusOr<AuditOutcome> Run() {
    absl::Status status = options_.checkpoint_path.empty() ? absl::OkStatus() : Resume();
    if (status.ok()) status = AuditRemainingFiles();
    if (status.ok() && checkpoint_) {
      status = checkpoint_->VisitSteps(
          [&](const v1::CheckpointStep& step) { return ReportAll(step.findings()); });
    }
    if (!status.ok()) return status;
    for (v1::AuditedFile& file : *summary_.mutable_files()) {
      if (file.games() == 0) file.clear_games_before();
    }
    breakdown_.Summarize(summary_);
    if (status = report_.Finish(summary_); !status.ok()) return status;
    return OutcomeOf(summary_);
  }

 private:
  absl::Status Resume() {
    v1::CheckpointHead head;
    head.set_flagfall_checkpoint(kCheckpointVersion);
    *head.mutable_audit() = summary_;
    for (const AuditInput& input : inputs_) {
      if (input.is_stream) {
        return absl::InvalidArgumentError(
            input.path + ": --checkpoint must be able to read its input again, so not from a pipe");
      }
      head.add_modified(input.modified);
    }
    checkpoint_.emplace(options_.checkpoint_path);
    return checkpoint_->Open(head, [&](const v1::CheckpointStep& step) {
      breakdown_.Add(step.breakdown());
      current_ = step.file_number() - 1;
      *summary_.mutable_files(current_) = step.file();
      start_ = {step.file_offset(), step.text_offset(), step.text_done(),
                static_cast<GameFormat>(step.format())};
      if (step.file_finished()) NextFile();
      return absl::OkStatus();
    });
  }

  void NextFile() {
    ++current_;
    start_ = {};
  }

  absl::Status AuditRemainingFiles() {
    uint64_t total_bytes = 0;
    for (size_t i = 0; i < inputs_.size(); ++i) {
      total_bytes += BytesToRead(inputs_[i]);
      if (i < current_) progress_.bytes = total_bytes;
      progress_.games += summary_.files(i).games();
    }
    if (std::ranges::any_of(inputs_, [](auto& input) { return input.is_stream && !input.bytes; })) {
      total_bytes = 0;
    }
    ProgressBar bar(options_.show_progress, total_bytes,
                    {progress_.bytes + start_.file_offset, progress_.games});
    std::vector<Prover> provers(options_.threads);
    for (; current_ < inputs_.size(); NextFile()) {
      const AuditInput& input = inputs_[current_];
      if (input.range.empty()) continue;
      absl::Status status = AuditFile(input, start_, options_.judge, summary_.settings().variant(),
                                      provers, [&](FileStep& step) { return Take(step, bar); });
      if (!status.ok()) return status;
      progress_.bytes += BytesToRead(input);
    }
    return absl::OkStatus();
  }

  absl::Status Take(FileStep& step, ProgressBar& bar) {
    v1::AuditedFile& file = *summary_.mutable_files(current_);
    for (v1::Finding& finding : step.audit.findings) {
      finding.set_file(file.file());
      finding.set_file_number(current_ + 1);
      finding.set_game(file.games_before() + file.games() + finding.game());
    }
    file.set_games_before(file.games_before() + step.audit.games_before);
    file.set_games(file.games() + step.audit.games);
    if (file.warning().empty()) file.set_warning(step.audit.warning);
    if (file.warning().empty()) file.set_warning(step.warning);
    if (inputs_[current_].in_folder && absl::IsInvalidArgument(step.status)) {
      file.set_warning(absl::StrCat("passed over: ", step.status.message()));
    } else {
      file.set_error(std::string(step.status.message()));
    }
    breakdown_.Add(step.audit.breakdown);

    absl::Status status;
    if (checkpoint_) {
      status = Save(step, file);
    } else if (!step.audit.findings.empty()) {
      bar.Erase();
      status = ReportAll(step.audit.findings);
    }
    progress_.games += step.audit.games;
    bar.Update({progress_.bytes + step.bytes_done, progress_.games});
    return status;
  }

  template <typename Findings>
  absl::Status ReportAll(const Findings& findings) {
    for (const v1::Finding& finding : findings) {
      if (absl::Status status = report_.Add(finding); !status.ok()) return status;
    }
    return report_.Flush();
  }

  // Several steps make one line of the checkpoint, so that it grows slowly.
  absl::Status Save(FileStep& step, const v1::AuditedFile& file) {
    constexpr std::chrono::milliseconds kInterval(250);
    constexpr int kMostUnsavedFindings = 1'000;
    for (v1::Finding& finding : step.audit.findings)
      unsaved_.mutable_findings()->Add(std::move(finding));
    unsaved_breakdown_.Add(step.audit.breakdown);
    const auto now = std::chrono::steady_clock::now();
    if (!step.last && now - saved_at_ < kInterval &&
        unsaved_.findings_size() < kMostUnsavedFindings) {
      return absl::OkStatus();
    }
    saved_at_ = now;
    std::exchange(unsaved_breakdown_, {}).WriteTo(*unsaved_.mutable_breakdown());
    unsaved_.set_file_number(current_ + 1);
    *unsaved_.mutable_file() = file;
    unsaved_.set_file_finished(step.last);
    unsaved_.set_file_offset(step.end.file_offset);
    unsaved_.set_text_offset(step.end.text_offset);
    unsaved_.set_text_done(step.end.text_done);
    unsaved_.set_format(static_cast<uint32_t>(*step.end.format));
    return checkpoint_->Append(std::exchange(unsaved_, {}));
  }

  const std::vector<AuditInput> inputs_;
  const AuditOptions& options_;
  Report& report_;
  v1::Summary summary_;
  Breakdown breakdown_;
  size_t current_ = 0;  // The file in hand...
  Bookmark start_;      // ...and where this run takes it up.
  Progress progress_;   // Its bytes are those of the files before.

  std::optional<Checkpoint> checkpoint_;
  v1::CheckpointStep unsaved_;
  Breakdown unsaved_breakdown_;
  std::chrono::steady_clock::time_point saved_at_;
};

}  // namespace

AuditOutcome OutcomeOf(const v1::Summary& summary) {
  AuditOutcome outcome{TotalsSentence(summary), {}, {}};
  for (const v1::AuditedFile& file : summary.files()) {
    const std::string place = (file.file() == "-" ? "standard input" : file.file()) + ": ";
    if (!file.error().empty()) outcome.errors.push_back(Printable(place + file.error()));
    if (!file.warning().empty()) outcome.warnings.push_back(Printable(place + file.warning()));
  }
  return outcome;
}

absl::StatusOr<AuditOutcome> Audit(const std::vector<std::string>& paths,
                                   const AuditOptions& options) {
  std::vector<std::string> outputs = options.report.Paths();
  if (std::ranges::count(outputs, options.checkpoint_path) > 0) {
    return absl::InvalidArgumentError("--checkpoint needs a file of its own");
  }
  outputs.push_back(options.checkpoint_path);
  absl::StatusOr<std::vector<AuditInput>> inputs = ListInputs(paths, outputs);
  if (!inputs.ok()) return inputs.status();
  if (options.shard) {
    if (absl::Status status = TakeShard(*options.shard, *inputs); !status.ok()) return status;
  }
  const absl::StatusOr<std::unique_ptr<Report>> report = OpenReport(options.report);
  if (!report.ok()) return report.status();
  return AuditRun(*std::move(inputs), options, **report).Run();
}

}  // namespace flagfall
