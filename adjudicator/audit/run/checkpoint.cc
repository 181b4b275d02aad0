#include "adjudicator/audit/run/checkpoint.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <chrono>
#include <fstream>
#include <string_view>
#include <thread>

#include "absl/strings/str_cat.h"
#include "adjudicator/audit/judge/records.h"
#include "adjudicator/base/system_error.h"
#include "adjudicator/engine/codec.h"

namespace flagfall {
namespace {

constexpr std::string_view kCheckpointMark = "{\"flagfallCheckpoint\":";

absl::Status CheckHead(std::string_view line, const v1::CheckpointHead& wanted) {
  v1::CheckpointHead head;
  absl::Status status = ParseRecord(line, head);
  status.Update(CheckVersion("checkpoint", head.flagfall_checkpoint(), kCheckpointVersion));
  if (!status.ok() || ToJson(head) == ToJson(wanted)) return status;
  const bool same_options = ToJson(head.audit().settings()) == ToJson(wanted.audit().settings()) &&
                            ToJson(head.audit().shard()) == ToJson(wanted.audit().shard());
  return absl::FailedPreconditionError(absl::StrCat(
      "this checkpoint is of an audit ",
      same_options ? "of other files, or of files that have changed since" : "with other options",
      "; repeat that command, or delete the checkpoint to start again"));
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

absl::Status Checkpoint::Open(const v1::CheckpointHead& head, const StepVisitor& visit) {
  head_ = head;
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
  if (absl::Status status = VisitSteps(visit); !status.ok()) return status;
  if (ftruncate(file_.get(), static_cast<off_t>(whole_bytes_)) != 0) {
    return At(path_, SystemError("write"));
  }
  return whole_bytes_ == 0 ? AppendLine(head) : absl::OkStatus();
}

absl::Status Checkpoint::Append(const v1::CheckpointStep& step) { return AppendLine(step); }

absl::Status Checkpoint::AppendLine(const google::protobuf::Message& record) {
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
      if (absl::Status status = CheckHead(line, head_); !status.ok()) return At(path_, status);
      continue;
    }
    if (!ParseRecord(line, step).ok() || step.file_number() < 1 ||
        step.file_number() > static_cast<uint32_t>(head_.audit().files_size())) {
      return absl::DataLossError(absl::StrCat(
          path_, ":", number, ": the checkpoint is damaged; delete this line and those after it"));
    }
    if (absl::Status status = visit(step); !status.ok()) return status;
  }
  return lines.bad() ? At(path_, SystemError("read")) : absl::OkStatus();
}

}  // namespace flagfall
