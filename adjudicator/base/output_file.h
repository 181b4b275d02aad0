// A file to write, on which no failure goes unnoticed.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace flagfall {

// An ordinary file is written under another name and takes its own in Close(), so it is never seen
// half written. The first failure, even to open, sticks, and its message starts with the path.
class OutputFile {
 public:
  // "-" is standard output.
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  static std::string DraftPath(const std::string& path) { return path + ".part"; }

  const absl::Status& Write(std::string_view text);
  const absl::Status& Flush();
  const absl::Status& Close();
  const absl::Status& status() const { return status_; }

 private:
  const absl::Status& Check(bool done, const char* action);

  std::string path_;
  std::string draft_;
  std::FILE* file_;
  absl::Status status_;
};

}  // namespace flagfall
