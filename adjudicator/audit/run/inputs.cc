#include "adjudicator/audit/run/inputs.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>
#include <system_error>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/base/descriptor.h"
#include "adjudicator/base/files.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/block_cutter.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

namespace fs = std::filesystem;

const PlannedOutput* OutputAt(const std::string& path, const std::vector<PlannedOutput>& outputs) {
  const auto output = std::ranges::find_if(outputs, [&](const PlannedOutput& each) {
    // With ">>", standard output may be a file of games.
    std::error_code missing;
    if (each.path == "-") return IsSameFile(path, "/dev/stdout") && fs::is_empty(path, missing);
    // Release 0.1 left such a draft when it was killed.
    return !each.path.empty() &&
           (IsSameFile(path, each.path) || IsSameFile(path, each.path + ".part"));
  });
  return output == outputs.end() ? nullptr : &*output;
}

// Such a file has FENs and moves, but no games.
bool IsEarlierReport(const std::string& path) {
  std::error_code missing;
  return fs::is_regular_file(path, missing) && !fs::is_empty(path, missing) &&
         std::ranges::any_of(
             std::array{purpose::kFindings, purpose::kHtml, purpose::kCheckpoint, purpose::kJunit},
             [&](const Purpose& each) {
               return !IsForeign({path, each});
             });
}

class InputList {
 public:
  // A file that is missing gets its error when its turn comes.
  void Add(const std::string& path, bool in_folder) {
    AuditInput& input = inputs.emplace_back();
    input.path = path;
    input.in_folder = in_folder;
    const std::optional<FileFacts> about = path == "-" ? FactsOf(kStandardInput) : FactsOf(path);
    if (!about) return;
    input.is_stream =
        path == "-" || about->kind == FileFacts::kDevice || about->kind == FileFacts::kPipe;
    input.bytes = about->bytes;
    input.modified = about->modified;
    if (about->id.second == 0) return;  // Some network disks number no file.
    // Not by its disk, whose number differs between the machines that share it.
    if (input.bytes > 0) input.identity = absl::StrCat(about->id.second, "-", input.modified);
    const auto [first, is_new] = seen_.try_emplace(about->id, inputs.size() - 1);
    if (is_new) return;
    AuditInput& earlier = inputs[first->second];
    earlier.in_folder &= in_folder;
    input.left_out = "counted once: this is the same file as " + earlier.path;
    input.range = {0, 0};
  }

  std::vector<AuditInput> inputs;

 private:
  std::map<std::pair<uint64_t, uint64_t>, size_t> seen_;
};

// Links are followed, but no folder is entered twice. One that cannot be listed counts as a file.
void CollectFiles(const fs::path& folder, std::set<fs::path>& entered,
                  std::vector<fs::path>& files) {
  std::error_code error;
  if (!entered.insert(fs::weakly_canonical(folder, error)).second && !error) return;
  std::set<fs::path> paths;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    paths.insert(entry->path());
  }
  if (error) files.push_back(folder);
  for (const fs::path& path : paths) {
    if (path.filename().string().starts_with('.')) continue;
    const fs::file_status about = fs::status(path, error);
    if (fs::is_directory(about)) CollectFiles(path, entered, files);
    if (fs::is_regular_file(about) || !fs::exists(about)) files.push_back(path);
  }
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
    std::vector<fs::path> files;
    std::set<fs::path> entered;
    CollectFiles(path, entered, files);
    if (files.empty()) return absl::NotFoundError(path + ": the folder holds no files");
    for (const fs::path& each : files) {
      const std::string file = each.generic_string();
      const PlannedOutput* output = OutputAt(file, outputs);
      if (output && IsForeign(*output))
        return At(file, absl::InvalidArgumentError("this is both an input and an output"));
      if (!output) list.Add(file, true);
    }
  }
  return std::move(list.inputs);
}

void LeaveOutReports(std::vector<AuditInput>& inputs) {
  for (AuditInput& input : inputs) {
    if (!input.in_folder || IsNamedAsGames(input.path) || !IsEarlierReport(input.path)) continue;
    input.left_out = "passed over: this is a report";
    input.range = {0, 0};
  }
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
    if (input.left_out.empty()) {
      input.range = {std::clamp(begin, start, next) - start, std::clamp(end, start, next) - start};
    }
    start = next;
  }
  return absl::OkStatus();
}

}  // namespace flagfall
