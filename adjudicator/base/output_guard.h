// Keeps a slip of the hand, such as `--html games/*.pgn`, from destroying a file. An output may
// replace or append to only an empty file, or one that some release wrote for the same purpose.
//
//   const PlannedOutput page{path, purpose::kHtml, force};
//   ...CheckOutputs({page}, inputs) before any work, and then OutputFile(page)...
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "adjudicator/base/output_purposes.h"

namespace flagfall {

struct PlannedOutput {
  std::string path = {};  // Empty if the option was not given; "-" is standard output.
  Purpose purpose = {};
  bool force = false;
};

// Whether the path holds something that was not written for the purpose. A pipe does not.
bool IsForeign(const PlannedOutput& output);

// Refuses a foreign file, unless forced. The message does not name it.
absl::Status CheckReplaceable(const PlannedOutput& output);

// Also refuses, even if forced, an output that is one of `inputs` ("-" is standard input) or
// another output, under any name. The message starts with the file.
absl::Status CheckOutputs(const std::vector<PlannedOutput>& outputs,
                          const std::vector<std::string>& inputs);

// Whether two names lead to one ordinary file, which need not exist yet. On any system,
// /dev/stdin and /dev/stdout are the standard streams.
bool IsSameFile(const std::string& a, const std::string& b);

// With each file once, under its first name.
std::vector<std::string> WithoutSecondNames(const std::vector<std::string>& paths);

// The file that `path` leads to, which need not exist yet.
std::filesystem::path DestinationOf(const std::string& path);
// /dev/stdout and /dev/fd/3 lead to such a place. It stands for an open file, not for its name.
inline bool IsDescriptor(const std::filesystem::path& destination) {
  return destination.string().starts_with("/proc/") || destination.string().starts_with("/dev/fd/");
}

}  // namespace flagfall
