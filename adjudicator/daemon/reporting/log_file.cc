#include "adjudicator/daemon/reporting/log_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "adjudicator/base/output_guard.h"

namespace flagfall {
namespace {

// So a reader that keeps falling behind costs the rulings no more than 2% of their time.
constexpr auto kPauseBetweenWaits = 50 * LogFile::kLongestWait;

}  // namespace

absl::Status LogFile::Open() {
  if (absl::Status status = CheckReplaceable({path_, purpose::kLog, force_}); !status.ok())
    return status;
  const int fd = open(path_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0666);
  if (fd < 0) {
    const bool lacks_reader = errno == ENXIO;
    absl::Status error = SystemError("open");
    std::error_code unknown;
    if (!lacks_reader || !std::filesystem::is_fifo(path_, unknown)) return error;
  }
  file_.Reset(fd);
  struct stat about = {};
  is_regular_ = fd >= 0 && fstat(fd, &about) == 0 && S_ISREG(about.st_mode);
  may_be_torn_ = true;
  return absl::OkStatus();
}

bool LogFile::IsStandardOutput() const {
  struct stat log = {};
  struct stat output = {};
  return fstat(file_.get(), &log) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
         log.st_dev == output.st_dev && log.st_ino == output.st_ino && !S_ISCHR(log.st_mode);
}

absl::Status LogFile::Append(std::string_view& lines) {
  return is_regular_ ? AppendToFile(lines) : AppendToPipe(lines);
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
  constexpr int kPollMillis = 10;
  while (!bytes.empty()) {
    if (file_.get() < 0) {
      if (absl::Status status = Open(); !status.ok()) return status;
    }
    if (file_.get() >= 0) {
      if (const ssize_t written = write(file_.get(), bytes.data(), bytes.size()); written >= 0) {
        bytes.remove_prefix(written);
        continue;
      }
      if (errno != EAGAIN && errno != EINTR) return SystemError("write");
    }
    if (Now() >= deadline) return absl::DeadlineExceededError("nobody is reading it");
    pollfd room{file_.get(), POLLOUT, 0};
    poll(&room, 1, kPollMillis);
  }
  return absl::OkStatus();
}

bool LogFile::EndsInsideALine() const {
  struct stat log = {};
  if (fstat(file_.get(), &log) != 0 || log.st_size == 0) return false;
  const Descriptor reader(open(path_.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  char last = 0;
  return pread(reader.get(), &last, 1, log.st_size - 1) == 1 && last != '\n';
}

}  // namespace flagfall
