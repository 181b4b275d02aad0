#include "adjudicator/daemon/reporting/log_file.h"

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "adjudicator/base/files.h"
#include "adjudicator/base/output_guard.h"
#include "adjudicator/base/status.h"

namespace flagfall {
namespace {

// So a reader that keeps falling behind costs the rulings no more than 2% of their time.
constexpr auto kPauseBetweenWaits = 50 * LogFile::kLongestWait;

}  // namespace

absl::Status LogFile::Open() {
  RETURN_IF_ERROR(CheckReplaceable({path_, purpose::kLog, force_}));
  const int fd = OpenFile(path_, OpenFor::kWritingWithoutWaiting);
  if (fd < 0) {
    const bool lacks_reader = errno == ENXIO;
    absl::Status error = SystemError("open");
    std::error_code unknown;
    if (!lacks_reader || !std::filesystem::is_fifo(path_, unknown)) return error;
  }
  file_.Reset(fd);
  is_regular_ = FactsOf(fd).value_or(FileFacts()).kind == FileFacts::kOrdinary;
  may_be_torn_ = true;
  return absl::OkStatus();
}

bool LogFile::IsStandardOutput() const {
  const std::optional<FileFacts> log = FactsOf(file_.get());
  const std::optional<FileFacts> output = FactsOf(kStandardOutput);
  return log && output && log->id.second != 0 && log->id == output->id &&
         log->kind != FileFacts::kDevice;
}

absl::Status LogFile::AppendToFile(std::string_view& lines) {
  std::string_view line_end = may_be_torn_ && EndsInsideALine() ? "\n" : "";
  absl::Status status = WriteBefore(Now(), line_end);
  if (status.ok()) status = WriteBefore(Now(), lines);
  may_be_torn_ = !status.ok();
  return status;
}

// A line at a time, because a pipe takes a short write whole or not at all.
absl::Status LogFile::AppendToPipe(std::string_view& lines) {
  const bool waits = Now() >= next_wait_;
  const TimePoint deadline = waits ? Now() + kLongestWait : Now();
  std::string_view rest = unfinished_;
  absl::Status status = WriteBefore(deadline, rest);
  unfinished_.erase(0, unfinished_.size() - rest.size());
  while (status.ok() && !lines.empty()) {
    const size_t size = lines.find('\n') + 1;
    rest = lines.substr(0, size);
    status = WriteBefore(deadline, rest);
    if (rest.size() == size) break;
    unfinished_ = rest;
    lines.remove_prefix(size);
  }
  if (waits && absl::IsDeadlineExceeded(status)) next_wait_ = Now() + kPauseBetweenWaits;
  return status;
}

absl::Status LogFile::WriteBefore(TimePoint deadline, std::string_view& bytes) {
  while (!bytes.empty()) {
    if (file_.get() < 0) RETURN_IF_ERROR(Open());
    if (file_.get() >= 0) {
      if (const int64_t written = WriteSome(file_.get(), bytes); written >= 0) {
        bytes.remove_prefix(written);
        continue;
      }
      if (errno != EAGAIN) return SystemError("write");
    }
    if (Now() >= deadline) return absl::DeadlineExceededError("nobody is reading it");
    AwaitRoom(file_.get(), std::chrono::milliseconds(10));
  }
  return absl::OkStatus();
}

bool LogFile::EndsInsideALine() const {
  const uint64_t size = FactsOf(file_.get()).value_or(FileFacts()).bytes;
  if (size == 0) return false;
  // By now the name may be a pipe's, which would wait for a writer.
  if (FactsOf(path_).value_or(FileFacts()).kind != FileFacts::kOrdinary) return false;
  const Descriptor reader(OpenFile(path_, OpenFor::kReading));
  char last = 0;
  return ReadAt(reader.get(), size - 1, {&last, 1}) == 1 && last != '\n';
}

}  // namespace flagfall
