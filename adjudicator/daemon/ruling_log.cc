#include "adjudicator/daemon/ruling_log.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

namespace flagfall {

absl::Status RulingLog::Open(const std::string& path) {
  path_ = path;
  file_.Reset(open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
  struct stat log = {};
  struct stat output = {};
  if (file_.get() < 0 || fstat(file_.get(), &log) != 0) return SystemError("open");
  if (fstat(STDOUT_FILENO, &output) == 0 && log.st_dev == output.st_dev &&
      log.st_ino == output.st_ino && !S_ISCHR(log.st_mode)) {
    return absl::InvalidArgumentError("this is standard output, which carries only responses");
  }
  return absl::OkStatus();
}

bool RulingLog::Append(std::string_view lines) {
  const std::lock_guard lock(mutex_);
  absl::Status status;
  if (may_be_torn_ && EndsInsideALine()) status = WriteAll(file_.get(), "\n");
  if (status.ok()) status = WriteAll(file_.get(), lines);
  may_be_torn_ = !status.ok();
  if (!status.ok() && !std::exchange(has_failed_, true)) {
    std::fprintf(stderr, "flagfall: %s: %s; rulings go on, but some are not logged\n",
                 path_.c_str(), std::string(status.message()).c_str());
  }
  return status.ok();
}

bool RulingLog::EndsInsideALine() const {
  struct stat log = {};
  if (fstat(file_.get(), &log) != 0 || !S_ISREG(log.st_mode) || log.st_size == 0) return false;
  const Descriptor reader(open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  char last = 0;
  return pread(reader.get(), &last, 1, log.st_size - 1) == 1 && last != '\n';
}

}  // namespace flagfall
