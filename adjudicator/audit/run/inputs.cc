#include "adjudicator/audit/run/inputs.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>
#include <system_error>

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

// By a file's id: where it first stands among the inputs.
using SeenFiles = std::map<decltype(FileFacts::id), size_t>;

// A file that is missing gets its error when its turn comes.
void AddInput(const std::string& path, bool in_folder, std::vector<AuditInput>& inputs,
              SeenFiles& seen) {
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
  const auto [first, is_new] = seen.try_emplace(about->id, inputs.size() - 1);
  if (is_new) return;
  AuditInput& earlier = inputs[first->second];
  earlier.in_folder &= in_folder;
  input.left_out = "counted once: this is the same file as " + earlier.path;
  input.range = {0, 0};
}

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
  RETURN_IF_ERROR(CheckOutputs(outputs, paths));
  std::vector<AuditInput> inputs;
  SeenFiles seen;
  for (const std::string& path : paths) {
    std::error_code missing;
    if (path == "-" || !fs::is_directory(path, missing)) {
      AddInput(path, false, inputs, seen);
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
        return Invalid(file, ": this is both an input and an output");
      if (!output) AddInput(file, true, inputs, seen);
    }
  }
  return inputs;
}

void LeaveOutReports(std::vector<AuditInput>& inputs) {
  for (AuditInput& input : inputs) {
    if (!input.in_folder || IsNamedAsGames(input.path) || !IsEarlierReport(input.path)) continue;
    input.left_out = "passed over: this is a report";
    input.range = {0, 0};
  }
}

absl::StatusOr<v1::Shard> ParseShard(const std::string& text) {
  const size_t slash = text.find('/');
  uint32_t number = 0;
  uint32_t count = 0;
  if (slash == std::string::npos || !absl::SimpleAtoi(text.substr(0, slash), &number) ||
      !absl::SimpleAtoi(text.substr(slash + 1), &count) || number < 1 || number > count)
    return Invalid("--shard: ", Quoted(text), " is not I/N with I from 1 to N, as in 1/8");
  v1::Shard shard;
  shard.set_number(number);
  shard.set_count(count);
  return shard;
}

absl::Status TakeShard(const v1::Shard& shard, std::vector<AuditInput>& inputs) {
  // Each file counts one byte more, so that an empty or missing one has an owner too.
  __uint128_t total = 0;
  for (const AuditInput& input : inputs) {
    if (input.is_stream)
      return Invalid(input.path, ": --shard divides files by their size, so it cannot read a pipe");
    total += input.bytes + 1;
  }
  const uint64_t begin = total * (shard.number() - 1) / shard.count();
  const uint64_t end = total * shard.number() / shard.count();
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
