#include "adjudicator/audit/run/inputs.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <system_error>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

namespace fs = std::filesystem;

bool IsOutput(const std::string& path, const std::vector<PlannedOutput>& outputs) {
  const auto is = [&](const std::string& other) {
    std::error_code missing;
    return fs::equivalent(path, other, missing);
  };
  return std::ranges::any_of(outputs, [&](const PlannedOutput& output) {
    if (output.path.empty()) return false;
    // With ">>", standard output may be a file of games.
    std::error_code missing;
    if (output.path == "-") return is("/dev/stdout") && fs::is_empty(path, missing);
    // Release 0.1 left such a draft when it was killed, and its checkpoint does not list that.
    return is(output.path) || is(output.path + ".part");
  });
}

class InputList {
 public:
  // A file that is missing gets its error when its turn comes.
  void Add(const std::string& path, bool in_folder) {
    AuditInput& input = inputs.emplace_back();
    input.path = path;
    input.in_folder = in_folder;
    struct stat about {};
    if ((path == "-" ? fstat(STDIN_FILENO, &about) : stat(path.c_str(), &about)) != 0) return;
    input.is_stream = path == "-" || !S_ISREG(about.st_mode);
    input.bytes = S_ISREG(about.st_mode) ? about.st_size : 0;
    input.modified = about.st_mtim.tv_sec * int64_t{1'000'000'000} + about.st_mtim.tv_nsec;
    // Not by its device, whose number differs between the machines that share a disk.
    if (input.bytes > 0) input.identity = absl::StrCat(about.st_ino, "-", input.modified);
    const auto [first, is_new] = seen_.try_emplace({about.st_dev, about.st_ino}, inputs.size() - 1);
    if (is_new) return;
    AuditInput& earlier = inputs[first->second];
    earlier.in_folder &= in_folder;
    input.same_as = earlier.path;
    input.range = {0, 0};
  }

  std::vector<AuditInput> inputs;

 private:
  std::map<std::pair<dev_t, ino_t>, size_t> seen_;
};

// Links are followed, but no folder is entered twice.
void CollectFiles(const fs::path& folder, std::set<fs::path>& entered,
                  std::vector<fs::path>& files) {
  if (!entered.insert(fs::canonical(folder)).second) return;
  for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(folder), {})) {
    std::error_code broken_link;
    if (path.filename().native().starts_with('.')) continue;
    if (fs::is_directory(path, broken_link)) CollectFiles(path, entered, files);
    if (fs::is_regular_file(path, broken_link)) files.push_back(path);
  }
}

absl::StatusOr<std::vector<fs::path>> FilesUnder(const std::string& folder) {
  std::vector<fs::path> files;
  try {
    std::set<fs::path> entered;
    CollectFiles(folder, entered, files);
  } catch (const fs::filesystem_error& error) {
    return absl::UnavailableError(
        absl::StrCat(folder, ": cannot list all of the folder: ", error.code().message()));
  }
  if (files.empty()) return absl::NotFoundError(folder + ": the folder holds no files");
  return files;
}

}  // namespace

absl::StatusOr<std::vector<AuditInput>> ListInputs(const std::vector<std::string>& paths,
                                                   const std::vector<PlannedOutput>& outputs) {
  if (absl::Status status = CheckOutputs(outputs, paths); !status.ok()) return status;
  InputList list;
  for (const std::string& path : paths) {
    std::error_code missing;
    if (path == "-" || !fs::is_directory(path, missing)) {
      list.Add(path, false);
      continue;
    }
    const absl::StatusOr<std::vector<fs::path>> files = FilesUnder(path);
    if (!files.ok()) return files.status();
    for (const fs::path& file : *files) {
      if (!IsOutput(file, outputs)) list.Add(file, true);
    }
  }
  return std::move(list.inputs);
}

absl::StatusOr<ShardChoice> ParseShard(const std::string& text) {
  const size_t slash = text.find('/');
  ShardChoice shard;
  if (slash != std::string::npos && absl::SimpleAtoi(text.substr(0, slash), &shard.number) &&
      absl::SimpleAtoi(text.substr(slash + 1), &shard.count) && shard.number >= 1 &&
      shard.number <= shard.count) {
    return shard;
  }
  return absl::InvalidArgumentError(
      absl::StrCat("--shard: ", Quoted(text), " is not I/N with I from 1 to N, as in 1/8"));
}

absl::Status TakeShard(ShardChoice shard, std::vector<AuditInput>& inputs) {
  // Each file counts one byte more, so that an empty or missing one has an owner too.
  __uint128_t total = 0;
  for (const AuditInput& input : inputs) {
    if (input.is_stream) {
      return absl::InvalidArgumentError(
          input.path + ": --shard divides files by their size, so it cannot read a pipe");
    }
    total += input.bytes + 1;
  }
  const uint64_t begin = total * (shard.number - 1) / shard.count;
  const uint64_t end = total * shard.number / shard.count;
  uint64_t start = 0;
  for (AuditInput& input : inputs) {
    const uint64_t next = start + input.bytes + 1;
    if (input.same_as.empty()) {
      input.range = {std::clamp(begin, start, next) - start, std::clamp(end, start, next) - start};
    }
    start = next;
  }
  return absl::OkStatus();
}

}  // namespace flagfall
