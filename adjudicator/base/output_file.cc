#include "adjudicator/base/output_file.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <map>
#include <mutex>
#include <utility>

#include "adjudicator/base/descriptor.h"
#include "adjudicator/base/files.h"
#include "adjudicator/base/process.h"
#include "adjudicator/base/status.h"

namespace flagfall {

// Signal handlers read these, so they are never allocated or freed.
struct OutputFile::Draft {
  enum State : uint8_t { kFree, kTaken, kNamed };

  static constexpr size_t kLongestPath = 4096;
  static std::array<Draft, 16> all;

  // Null, with errno set, if there is no room for it.
  static Draft* Register(const std::string& name) {
    errno = name.size() < kLongestPath ? EMFILE : ENAMETOOLONG;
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
  std::array<char, kLongestPath> path;
};

std::array<OutputFile::Draft, 16> OutputFile::Draft::all;

namespace {

std::FILE* StreamOf(int fd) { return fd < 0 ? nullptr : fdopen(fd, "wb"); }

// Where a disk ignores case, two names of a file that is not there yet cannot be told from two
// files. So one that this process has written is not replaced under another name.
absl::Status MoveIntoPlace(const std::string& draft, const std::string& destination) {
  static std::mutex mutex;
  static auto& names = *new std::map<decltype(FileFacts::id), std::string>;
  const std::lock_guard lock(mutex);
  if (const auto earlier = names.find(FactsOf(destination).value_or(FileFacts()).id);
      earlier != names.end()) {
    if (earlier->second != destination && IsSameFile(earlier->second, destination)) {
      return absl::AlreadyExistsError("this is the same file as " + earlier->second +
                                      "; each output needs a file of its own");
    }
    names.erase(earlier);
  }
  if (!MoveOver(draft, destination)) return SystemError("create");
  if (const std::optional<FileFacts> written = FactsOf(destination))
    names[written->id] = destination;
  return absl::OkStatus();
}

}  // namespace

void OutputFile::RemoveDrafts() {
  for (const Draft& draft : Draft::all) {
    if (draft.state == Draft::kNamed) std::remove(draft.path.data());
  }
}

OutputFile::OutputFile(PlannedOutput output) : output_(std::move(output)) {
  if (output_.path == "-") {
    file_ = stdout;
    return;
  }
  if (!CheckGuard()) return;
  destination_ = DestinationOf(output_.path);
  const std::optional<FileFacts> old = FactsOf(destination_.string());
  if (IsDescriptor(destination_) || (old && old->kind != FileFacts::kOrdinary)) {
    file_ = StreamOf(OpenFile(output_.path, OpenFor::kWriting));
  } else if (old || errno == ENOENT) {
    OpenDraft();
  }
  replaces_content_ = Check(file_ != nullptr, "create").ok() && draft_ && old && old->bytes > 0;
}

void OutputFile::OpenDraft() {
  CleanUpOnFatalSignal(RemoveDrafts);
  draft_ = Draft::Register(FreshPathIn(destination_.parent_path()));
  if (!draft_) return;
  file_ = StreamOf(CreateLike(draft_->path.data(), destination_.string()));
  if (!file_) std::exchange(draft_, nullptr)->state = Draft::kFree;
}

OutputFile::~OutputFile() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
  if (!draft_) return;
  std::remove(draft_->path.data());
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
      !Check(Sync(fileno(file_)), "write").ok()) {
    return status_;
  }
  if (!Check(std::fclose(std::exchange(file_, nullptr)) == 0, "write").ok() || !draft_ ||
      !CheckGuard())
    return status_;
  status_ = At(output_.path, MoveIntoPlace(draft_->path.data(), destination_.string()));
  if (status_.ok()) std::exchange(draft_, nullptr)->state = Draft::kFree;
  return status_;
}

absl::Status WriteFile(const PlannedOutput& output, std::string_view text) {
  OutputFile file(output);
  file.Write(text).IgnoreError();
  return file.Close();
}

}  // namespace flagfall
