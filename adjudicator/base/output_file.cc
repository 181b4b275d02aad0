#include "adjudicator/base/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdint>
#include <random>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/system_error.h"

namespace flagfall {

// Signal handlers read these, so they are never allocated or freed.
struct OutputFile::Draft {
  enum State : uint8_t { kFree, kTaken, kNamed };

  static std::array<Draft, 16> all;

  // Null, with errno set, if there is no room for it.
  static Draft* Register(const std::string& name) {
    errno = name.size() < PATH_MAX ? EMFILE : ENAMETOOLONG;
    if (errno == ENAMETOOLONG) return nullptr;
    for (Draft& draft : all) {
      State free = kFree;
      if (!draft.state.compare_exchange_strong(free, kTaken)) continue;
      draft.path[name.copy(draft.path.data(), name.size())] = '\0';
      draft.state = kNamed;
      return &draft;
    }
    return nullptr;
  }

  std::atomic<State> state;
  std::array<char, PATH_MAX> path;
};

std::array<OutputFile::Draft, 16> OutputFile::Draft::all;

namespace {

void RemoveDraftsAndDie(int signal) {
  OutputFile::RemoveDrafts();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// A signal that the program ignores or handles is left as it is.
void RemoveDraftsOnSignals() {
  for (int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGABRT, SIGPIPE, SIGXCPU, SIGXFSZ}) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
    action.sa_handler = RemoveDraftsAndDie;
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace

void OutputFile::RemoveDrafts() {
  for (const Draft& draft : Draft::all) {
    if (draft.state == Draft::kNamed) unlink(draft.path.data());
  }
}

OutputFile::OutputFile(PlannedOutput output) : output_(std::move(output)) {
  if (output_.path == "-") {
    file_ = stdout;
    return;
  }
  if (!CheckGuard()) return;
  destination_ = DestinationOf(output_.path);
  struct stat about {};
  const bool exists = lstat(destination_.c_str(), &about) == 0;
  if (IsDescriptor(destination_) || (exists && !S_ISREG(about.st_mode))) {
    file_ = std::fopen(output_.path.c_str(), "ae");
  } else if (exists || errno == ENOENT) {
    OpenDraft();
  }
  if (!Check(file_ != nullptr, "create").ok() || !draft_ || !exists) return;
  replaces_content_ = about.st_size > 0;
  // Only root may give a file away, and some file systems have no modes.
  std::ignore = fchown(fileno(file_), -1, about.st_gid);
  std::ignore = fchown(fileno(file_), about.st_uid, -1);
  fchmod(fileno(file_), about.st_mode & ACCESSPERMS);
}

void OutputFile::OpenDraft() {
  RemoveDraftsOnSignals();
  const std::string name =
      absl::StrCat(".flagfall-", getpid(), "-", std::random_device()(), ".part");
  draft_ = Draft::Register(destination_.parent_path() / name);
  if (!draft_) return;
  // Until it has the old file's mode, nobody else may open it.
  const mode_t mode = access(destination_.c_str(), F_OK) == 0 ? 0600 : 0666;
  const int fd = open(draft_->path.data(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (fd >= 0) {
    file_ = fdopen(fd, "w");
  } else {
    std::exchange(draft_, nullptr)->state = Draft::kFree;
  }
}

OutputFile::~OutputFile() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
  if (!draft_) return;
  unlink(draft_->path.data());
  draft_->state = Draft::kFree;
}

bool OutputFile::CheckGuard() {
  status_.Update(At(output_.path, CheckReplaceable(output_)));
  return status_.ok();
}

const absl::Status& OutputFile::Check(bool done, const char* action) {
  if (!done) {
    const absl::Status error = SystemError(action);
    status_.Update(At(output_.path == "-" ? "standard output" : output_.path, error));
  }
  return status_;
}

const absl::Status& OutputFile::Write(std::string_view text) {
  if (!status_.ok() || text.empty()) return status_;
  return Check(std::fwrite(text.data(), 1, text.size(), file_) == text.size(), "write");
}

const absl::Status& OutputFile::Flush() {
  return status_.ok() && file_ ? Check(std::fflush(file_) == 0, "write") : status_;
}

const absl::Status& OutputFile::Close() {
  if (!Flush().ok() || !file_ || file_ == stdout) return status_;
  // Else a power cut could leave neither the old file nor the new.
  if (replaces_content_ && (output_.force || output_.purpose.is_costly) &&
      !Check(fsync(fileno(file_)) == 0, "write").ok()) {
    return status_;
  }
  if (Check(std::fclose(std::exchange(file_, nullptr)) == 0, "write").ok() && draft_ &&
      CheckGuard() &&
      Check(std::rename(draft_->path.data(), destination_.c_str()) == 0, "create").ok()) {
    std::exchange(draft_, nullptr)->state = Draft::kFree;
  }
  return status_;
}

absl::Status WriteFile(const PlannedOutput& output, std::string_view text) {
  OutputFile file(output);
  file.Write(text).IgnoreError();
  return file.Close();
}

}  // namespace flagfall
