#include "adjudicator/audit/run/checkpoint.h"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <fstream>
#include <thread>
#include <vector>

#include "adjudicator/audit/judge/versions.h"
#include "adjudicator/base/files.h"
#include "adjudicator/base/output_file.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/protocol/codec.h"

namespace flagfall {
namespace {

absl::Status OtherAudit(const std::string& path, const char* how) {
  return Invalid(path, ": this checkpoint is of an audit ", how,
                 "; repeat that command, or delete the checkpoint to start again");
}

bool HasSameOptions(const v1::CheckpointHead& head, v1::Summary wanted, bool default_effort) {
  if (default_effort && !head.examines_unknown_endings()) {
    wanted.mutable_settings()->set_effort(head.audit().settings().effort());
  }
  return ToJson(head.audit().settings()) == ToJson(wanted.settings()) &&
         ToJson(head.audit().shard()) == ToJson(wanted.shard());
}

// Damage in the middle of a file would only be met again, at a cost.
bool IsWorthRetrying(const v1::CheckpointStep& step) {
  // Release 0.2 guessed at tables and JSON.
  if (!step.identifies_games() && step.format() != static_cast<uint32_t>(GameFormat::kPgn))
    return true;
  return step.system_error() || (!step.file().error().empty() && step.file().games() == 0);
}

// A process that has just been killed holds its lock until it has given back its memory. Some
// network file systems have no locks; the audit then goes on without.
bool LockCheckpoint(int file) {
  constexpr int kTries = 300;
  for (int tries = 0; tries < kTries; ++tries) {
    if (TryLock(file) || errno != EWOULDBLOCK) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

}  // namespace

absl::Status Checkpoint::Lock() {
  // Whoever held the lock may have replaced the file.
  do {
    file_.Reset(OpenFile(path_, OpenFor::kBoth));
    if (file_.get() < 0) return At(path_, SystemError("open"));
    if (!LockCheckpoint(file_.get())) {
      return At(path_, absl::UnavailableError("another audit is using this checkpoint"));
    }
  } while (FactsOf(file_.get()).value_or(FileFacts{.names = 1}).names == 0);
  return absl::OkStatus();
}

absl::Status Checkpoint::Open(const v1::CheckpointHead& wanted, bool default_effort) {
  head_ = wanted;
  RETURN_IF_ERROR(Lock());
  RETURN_IF_ERROR(At(path_, CheckReplaceable(output_)));
  if (!IsForeign(output_)) {
    int line = 1;  // This first visit leaves out no step.
    RETURN_IF_ERROR(VisitSteps([&](const v1::CheckpointStep& step) {
      ++line;
      if (IsWorthRetrying(step)) last_failure_[step.file_number()] = line;
      return absl::OkStatus();
    }));
  }
  if (whole_bytes_ > 0 && !HasSameOptions(head_, wanted.audit(), default_effort)) {
    return OtherAudit(path_, "with other options");
  }
  if (!TruncateTo(file_.get(), whole_bytes_)) return At(path_, SystemError("write"));
  return whole_bytes_ == 0 ? Append(wanted) : Adopt(wanted);
}

absl::Status Checkpoint::Adopt(v1::CheckpointHead wanted) {
  v1::Summary& audit = *wanted.mutable_audit();
  *audit.mutable_settings() = head_.audit().settings();
  wanted.set_examines_unknown_endings(head_.examines_unknown_endings());
  std::map<std::string, int> places;
  for (int i = audit.files_size(); i-- > 0;) places[audit.files(i).file()] = i;
  std::vector<uint32_t> numbers;  // By the old number less one; 0 for a file that has changed.
  bool shares_a_file = false;
  for (int i = 0; i < head_.audit().files_size(); ++i) {
    const v1::AuditedFile& file = head_.audit().files(i);
    const int64_t modified = i < head_.modified_size() ? head_.modified(i) : 0;
    const bool is_in_place = i < audit.files_size() && audit.files(i).file() == file.file();
    const auto [place, is_absent] = places.try_emplace(file.file(), audit.files_size());
    shares_a_file |= !is_absent;
    if (is_absent) {
      *audit.add_files() = file;
      wanted.add_modified(modified);
    }
    const int now = is_in_place ? i : place->second;
    const bool is_same =
        audit.files(now).bytes() == file.bytes() && wanted.modified(now) == modified;
    numbers.push_back(is_same ? now + 1 : 0);
  }
  if (ToJson(wanted) == ToJson(head_)) return absl::OkStatus();
  if (!shares_a_file) return OtherAudit(path_, "of other files");
  if (audit.has_shard()) return OtherAudit(path_, "in shards, of files that have changed since");

  OutputFile draft(output_);
  draft.Write(ToJson(wanted) + "\n").IgnoreError();
  RETURN_IF_ERROR(VisitSteps([&](v1::CheckpointStep step) {
    step.set_file_number(numbers[step.file_number() - 1]);
    for (v1::Finding& finding : *step.mutable_findings())
      finding.set_file_number(step.file_number());
    return step.file_number() == 0 ? absl::OkStatus() : draft.Write(ToJson(step) + "\n");
  }));
  file_.Reset();  // Windows replaces no file that is open.
  RETURN_IF_ERROR(draft.Close());
  head_ = std::move(wanted);
  last_failure_.clear();
  return Lock();
}

absl::Status Checkpoint::Append(const google::protobuf::Message& record) {
  return At(path_ + ": cannot write", WriteAll(file_.get(), ToJson(record) + "\n"));
}

absl::Status Checkpoint::VisitSteps(const StepVisitor& visit) {
  std::ifstream lines(path_);
  if (!lines) return At(path_, SystemError("open"));
  whole_bytes_ = 0;
  std::string line;
  v1::CheckpointStep step;
  for (int number = 1; std::getline(lines, line) && !lines.eof(); ++number) {
    whole_bytes_ += line.size() + 1;
    if (number == 1) {
      RETURN_IF_ERROR(At(path_, FromStoredJson(line, head_)));
      RETURN_IF_ERROR(
          At(path_, CheckVersion("checkpoint", head_.flagfall_checkpoint(), kCheckpointVersion)));
      continue;
    }
    if (!FromStoredJson(line, step).ok() || step.file_number() < 1 ||
        step.file_number() > static_cast<uint32_t>(head_.audit().files_size())) {
      return Invalid(path_, ":", number,
                     ": the checkpoint is damaged; delete this line and those after it");
    }
    if (number > last_failure_[step.file_number()]) RETURN_IF_ERROR(visit(step));
  }
  return lines.bad() ? At(path_, SystemError("read")) : absl::OkStatus();
}

}  // namespace flagfall
