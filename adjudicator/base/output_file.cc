#include "adjudicator/base/output_file.h"

#include <sys/stat.h>

#include <utility>

#include "adjudicator/base/system_error.h"

namespace flagfall {

OutputFile::OutputFile(std::string path) : path_(std::move(path)), file_(stdout) {
  if (path_ == "-") return;
  struct stat about {};
  if (lstat(path_.c_str(), &about) != 0 || S_ISREG(about.st_mode)) draft_ = DraftPath(path_);
  file_ = std::fopen((draft_.empty() ? path_ : draft_).c_str(), "we");
  if (!Check(file_ != nullptr, "create").ok()) draft_.clear();
}

OutputFile::~OutputFile() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
  if (!draft_.empty()) std::remove(draft_.c_str());
}

const absl::Status& OutputFile::Check(bool done, const char* action) {
  if (!done) {
    const absl::Status error = SystemError(action);
    status_.Update(At(path_ == "-" ? "standard output" : path_, error));
  }
  return status_;
}

const absl::Status& OutputFile::Write(std::string_view text) {
  if (!status_.ok() || text.empty()) return status_;
  return Check(std::fwrite(text.data(), 1, text.size(), file_) == text.size(), "write");
}

const absl::Status& OutputFile::Flush() {
  return status_.ok() ? Check(std::fflush(file_) == 0, "write") : status_;
}

const absl::Status& OutputFile::Close() {
  if (!Flush().ok() || file_ == stdout) return status_;
  if (Check(std::fclose(std::exchange(file_, nullptr)) == 0, "write").ok() && !draft_.empty() &&
      Check(std::rename(draft_.c_str(), path_.c_str()) == 0, "create").ok()) {
    draft_.clear();
  }
  return status_;
}

}  // namespace flagfall
