#include "adjudicator/base/output_guard.h"

#include <algorithm>
#include <fstream>
#include <regex>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "adjudicator/base/descriptor.h"
#include "adjudicator/base/files.h"
#include "adjudicator/base/status.h"

namespace flagfall {
namespace {

namespace fs = std::filesystem;

// No more, since std::regex takes stack for each byte.
constexpr std::streamoff kSampleBytes = 1024;

std::string SampleAt(std::ifstream& file, std::streamoff offset) {
  std::string sample(kSampleBytes, '\0');
  file.clear();
  sample.resize(file.seekg(offset).read(sample.data(), kSampleBytes).gcount());
  return sample;
}

bool EachLineMatches(const std::string& path, const std::regex& pattern) {
  std::ifstream file(path, std::ios::binary);
  std::string line(kSampleBytes, '\0');
  while (file.getline(line.data(), kSampleBytes)) {
    const auto end = line.begin() + file.gcount() - !file.eof();
    if (!std::regex_match(line.begin(), end, pattern)) return false;
  }
  return file.eof();
}

bool HasForm(const std::string& path, std::streamoff size, const FileSignature& form) {
  std::ifstream file(path, std::ios::binary);
  if (form.start == nullptr || !file) return false;
  const std::string head = SampleAt(file, 0);
  const std::string tail = SampleAt(file, std::max(size, kSampleBytes) - kSampleBytes);
  return std::regex_search(head, std::regex(form.start), std::regex_constants::match_continuous) &&
         std::regex_search(tail, std::regex(absl::StrCat("(", form.end, ")$"))) &&
         (!form.each_line || EachLineMatches(path, std::regex(form.each_line)));
}

absl::Status CheckOutput(const PlannedOutput& output, const std::vector<PlannedOutput>& outputs,
                         const std::vector<std::string>& inputs) {
  const auto is = [&](const std::string& other, const char* dash) {
    return IsSameFile(output.path == "-" ? "/dev/stdout" : output.path,
                      other == "-" ? dash : other);
  };
  if (std::ranges::any_of(inputs, [&](auto& input) { return is(input, "/dev/stdin"); })) {
    return Invalid("this is both an input and an output");
  }
  for (const PlannedOutput* other = outputs.data(); other != &output; ++other) {
    // Whatever is sent to "-" comes in turn through one stream.
    if (other->path.empty() || (other->path == "-" && output.path == "-")) continue;
    if (!is(other->path, "/dev/stdout")) continue;
    return Invalid(other->purpose.option, " and ", output.purpose.option,
                   " name the same file; each needs a file of its own");
  }
  return CheckReplaceable(output);
}

}  // namespace

bool IsForeign(const PlannedOutput& output) {
  const std::string& path = output.path;
  // The caller has opened these for us, and they are only added to.
  if (path == "-" || path == "/dev/stdout" || path == "/dev/stderr") return false;
  std::error_code no_file;
  const auto size = static_cast<std::streamoff>(fs::file_size(path, no_file));
  if (no_file || size == 0) return fs::is_block_file(path, no_file);
  return std::ranges::none_of(output.purpose.forms,
                              [&](const FileSignature& form) { return HasForm(path, size, form); });
}

absl::Status CheckReplaceable(const PlannedOutput& output) {
  if (output.force || !IsForeign(output)) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat("this file is not known to be from an earlier ", output.purpose.option,
                   ", so it is left alone; name another file, or add --force"));
}

absl::Status CheckOutputs(const std::vector<PlannedOutput>& outputs,
                          const std::vector<std::string>& inputs) {
  for (const PlannedOutput& output : outputs) {
    if (output.path.empty()) continue;
    const std::string name = output.path == "-" ? "standard output" : output.path;
    RETURN_IF_ERROR(At(name, CheckOutput(output, outputs, inputs)));
  }
  return absl::OkStatus();
}

// A terminal, a pipe or /dev/null loses nothing by being named twice.
bool IsSameFile(const std::string& a, const std::string& b) {
  const auto facts_of = [](const std::string& path) {
    return path == "/dev/stdin"    ? FactsOf(kStandardInput)
           : path == "/dev/stdout" ? FactsOf(kStandardOutput)
                                   : FactsOf(path);
  };
  const std::optional<FileFacts> first = facts_of(a);
  if (!first) return DestinationOf(a) == DestinationOf(b);
  const std::optional<FileFacts> second = facts_of(b);
  if (first->kind != FileFacts::kOrdinary || !second) return false;
  return first->id.second == 0 ? DestinationOf(a) == DestinationOf(b) : first->id == second->id;
}

std::vector<std::string> WithoutSecondNames(const std::vector<std::string>& paths) {
  std::vector<std::string> firsts;
  for (const std::string& path : paths) {
    if (std::ranges::none_of(firsts,
                             [&](const std::string& first) { return IsSameFile(first, path); }))
      firsts.push_back(path);
  }
  return firsts;
}

fs::path DestinationOf(const std::string& path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  fs::path place = fs::absolute(path, error);
  for (int links = 0; links < kMostLinks; ++links) {
    const fs::path folder = fs::canonical(place.parent_path(), error);
    if (error) break;
    place = folder / place.filename();
    const fs::path target = fs::read_symlink(place, error);
    if (error || IsDescriptor(place)) break;
    place = folder / target;
  }
  return place;
}

}  // namespace flagfall
