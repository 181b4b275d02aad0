// A file to write, on which no failure goes unnoticed.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "adjudicator/base/output_guard.h"

namespace flagfall {

// An ordinary file is written as a hidden draft with a name of its own, which replaces the file in
// Close() and keeps its mode. So the file is never seen half written, and stays as it was if
// Close() is not reached. A signal that ends the process removes the drafts. A foreign file
// is refused, even one that has come since the start.
//
// The first failure, even to open, sticks, and its message starts with the path.
class OutputFile {
 public:
  // "-" is standard output. Links are followed; a pipe or a device is written in place.
  explicit OutputFile(PlannedOutput output);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  const absl::Status& Write(std::string_view text);
  const absl::Status& Flush();
  const absl::Status& Close();
  const absl::Status& status() const { return status_; }
  const std::string& path() const { return output_.path; }
  // Whether Close() would replace a file that has something in it.
  bool replaces_content() const { return replaces_content_; }

  // For a signal handler of the program's own that ends the process.
  static void RemoveDrafts();

 private:
  struct Draft;

  void OpenDraft();
  bool CheckGuard();
  const absl::Status& Check(bool done, const char* action);

  PlannedOutput output_;
  std::filesystem::path destination_;
  Draft* draft_ = nullptr;
  std::FILE* file_ = nullptr;
  bool replaces_content_ = false;
  absl::Status status_;
};

// The whole of a file at once.
absl::Status WriteFile(const PlannedOutput& output, std::string_view text);

}  // namespace flagfall
