#include "adjudicator/audit/run/checkpoint.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <fstream>
#include <string_view>
#include <thread>

#include "absl/strings/str_cat.h"
#include "adjudicator/audit/judge/records.h"
#include "adjudicator/base/system_error.h"
#include "adjudicator/protocol/codec.h"

namespace flagfall {
namespace {

constexpr std::string_view kCheckpointMark = "{\"flagfallCheckpoint\":";

absl::Status CheckHead(const v1::CheckpointHead& head, v1::CheckpointHead wanted,
                       bool default_effort) {
  v1::Summary& audit = *wanted.mutable_audit();
  wanted.set_examines_unknown_endings(head.examines_unknown_endings());
  if (default_effort && !head.examines_unknown_endings()) {
    audit.mutable_settings()->set_effort(head.audit().settings().effort());
  }
  // A file that could not be found may have come since, unless shards were cut by its size.
  const int files = std::min({head.modified_size(), wanted.modified_size(), audit.files_size()});
  for (int i = 0; i < files && !audit.has_shard(); ++i) {
    if (head.modified(i) != 0) continue;
    wanted.set_modified(i, 0);
    audit.mutable_files(i)->clear_bytes();
  }
  if (ToJson(head) == ToJson(wanted)) return absl::OkStatus();
  const bool same_options = ToJson(head.audit().settings()) == ToJson(audit.settings()) &&
                            ToJson(head.audit().shard()) == ToJson(audit.shard());
  return absl::FailedPreconditionError(absl::StrCat(
      "this checkpoint is of an audit ",
      same_options ? "of other files, or of files that have changed since" : "with other options",
      "; repeat that command, or delete the checkpoint to start again"));
}

// Damage in the middle of a file would only be met again, at a cost.
bool IsWorthRetrying(const v1::CheckpointStep& step) {
  return step.system_error() || (!step.file().error().empty() && step.file().games() == 0);
}

// A process that has just been killed holds its lock until it has given back its memory. Some
// network file systems have no locks; the audit then goes on without.
bool LockCheckpoint(int file) {
  constexpr int kTries = 300;
  for (int tries = 0; tries < kTries; ++tries) {
    if (flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

}  // namespace

absl::Status Checkpoint::Open(const v1::CheckpointHead& wanted, bool default_effort) {
  head_ = wanted;
  file_.Reset(open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (file_.get() < 0) return At(path_, SystemError("open"));
  if (!LockCheckpoint(file_.get())) {
    return At(path_, absl::UnavailableError("another audit is using this checkpoint"));
  }
  std::string start(kCheckpointMark.size(), '\0');
  start.resize(std::max<ssize_t>(pread(file_.get(), start.data(), start.size(), 0), 0));
  if (!kCheckpointMark.starts_with(start)) {
    return At(path_, absl::InvalidArgumentError("this file exists, and is not a checkpoint"));
  }
  absl::Status status = VisitLines([&](int line, const v1::CheckpointStep& step) {
    if (IsWorthRetrying(step)) last_failure_[step.file_number()] = line;
    return absl::OkStatus();
  });
  if (status.ok() && whole_bytes_ > 0) status = At(path_, CheckHead(head_, wanted, default_effort));
  if (!status.ok()) return status;
  if (ftruncate(file_.get(), static_cast<off_t>(whole_bytes_)) != 0) {
    return At(path_, SystemError("write"));
  }
  return whole_bytes_ == 0 ? AppendLine(wanted) : absl::OkStatus();
}

absl::Status Checkpoint::Append(const v1::CheckpointStep& step) { return AppendLine(step); }

absl::Status Checkpoint::AppendLine(const google::protobuf::Message& record) {
  return At(path_ + ": cannot write", WriteAll(file_.get(), ToJson(record) + "\n"));
}

absl::Status Checkpoint::VisitSteps(const StepVisitor& visit) {
  return VisitLines([&](int line, const v1::CheckpointStep& step) {
    return line > last_failure_[step.file_number()] ? visit(step) : absl::OkStatus();
  });
}

absl::Status Checkpoint::VisitLines(const LineVisitor& visit) {
  std::ifstream lines(path_);
  if (!lines) return At(path_, SystemError("open"));
  whole_bytes_ = 0;
  std::string line;
  v1::CheckpointStep step;
  for (int number = 1; std::getline(lines, line) && !lines.eof(); ++number) {
    whole_bytes_ += line.size() + 1;
    if (number == 1) {
      absl::Status status = FromStoredJson(line, head_);
      status.Update(CheckVersion("checkpoint", head_.flagfall_checkpoint(), kCheckpointVersion));
      if (!status.ok()) return At(path_, status);
      continue;
    }
    if (!FromStoredJson(line, step).ok() || step.file_number() < 1 ||
        step.file_number() > static_cast<uint32_t>(head_.audit().files_size())) {
      return absl::DataLossError(absl::StrCat(
          path_, ":", number, ": the checkpoint is damaged; delete this line and those after it"));
    }
    if (absl::Status status = visit(number, step); !status.ok()) return status;
  }
  return lines.bad() ? At(path_, SystemError("read")) : absl::OkStatus();
}

}  // namespace flagfall
