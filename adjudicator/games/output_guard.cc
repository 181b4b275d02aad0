#include "adjudicator/games/output_guard.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/base/output_file.h"
#include "adjudicator/formats/block_reader.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

namespace fs = std::filesystem;

enum class Contents : uint8_t { kOther, kPositions, kGames, kUnreadable };

// Reports quote positions and games, so they are told by how they begin.
bool IsReport(const std::string& path) {
  std::string head(1024, '\0');
  head.resize(std::ifstream(path).read(head.data(), std::ssize(head)).gcount());
  const std::string start(Trim(head));
  for (const char* mark : {"<!doctype html", "<?xml", "{\"flagfallFinding\"",
                           "kind,file,game,site,", "player,games_wronged,"}) {
    if (absl::StartsWithIgnoreCase(start, mark)) return true;
  }
  // "games.pgn, game 3: unfair win", and an indented line.
  const size_t line_end = start.find('\n');
  const size_t game = start.find(", game ");
  return game < line_end && start.find(": ", game) < line_end && start.find("\n  ") == line_end &&
         start.find_first_of("[{#\t") > game;
}

Contents ContentsOf(const std::string& path) {
  std::error_code missing;
  if (!fs::is_regular_file(path, missing) || fs::is_empty(path, missing) || IsReport(path)) {
    return Contents::kOther;
  }
  BlockReader blocks(path);
  Block block;
  if (!blocks.Next(block)) return Contents::kOther;
  if (block.text.empty()) {
    const bool known = block.status.ok() || absl::IsInvalidArgument(block.status);
    return known ? Contents::kOther : Contents::kUnreadable;
  }
  if (block.format == GameFormat::kPgn || block.first_is_oversized) return Contents::kGames;
  Contents contents = Contents::kOther;
  const auto reader = GameReader::For(block);
  for (GameRecord record; !reader->Next(record).empty();) {
    if (!record.movetext.empty() || (block.format == GameFormat::kJson && record.status.ok())) {
      return Contents::kGames;
    }
    if (!record.fen.empty()) contents = Contents::kPositions;
  }
  return contents;
}

// A terminal, a pipe or /dev/null loses nothing by being named twice.
bool SameFile(const std::string& a, const std::string& b) {
  std::error_code missing;
  if (fs::exists(a, missing))
    return fs::is_regular_file(a, missing) && fs::equivalent(a, b, missing);
  return OutputFile::Destination(a) == OutputFile::Destination(b);
}

std::string PathOf(const PlannedOutput& output) {
  return output.path == "-" ? "/dev/stdout" : output.path;
}

absl::Status Refuse(const PlannedOutput& output, const std::string& why) {
  return absl::InvalidArgumentError(
      absl::StrCat(output.path == "-" ? "standard output" : output.path, ": ", why));
}

absl::Status CheckContents(const PlannedOutput& output) {
  const std::string advice =
      absl::StrCat(", so ", output.option, " will not replace it; name another file, or delete it");
  switch (ContentsOf(output.path)) {
    case Contents::kGames:
      return Refuse(output, "this file holds games" + advice);
    case Contents::kPositions:
      if (output.may_replace_positions) break;
      return Refuse(output, "this file holds positions" + advice);
    case Contents::kUnreadable:
      return Refuse(output, "this file cannot be read and may hold games" + advice);
    case Contents::kOther:
      break;
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckOutputs(const std::vector<PlannedOutput>& outputs,
                          const std::vector<std::string>& inputs) {
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    if (output->path.empty()) continue;
    const auto is_output = [&](const std::string& input) {
      return SameFile(PathOf(*output), input == "-" ? "/dev/stdin" : input);
    };
    if (std::ranges::any_of(inputs, is_output)) {
      return Refuse(*output, "this is both an input and an output");
    }
    for (auto other = outputs.begin(); other != output; ++other) {
      if (other->path.empty()) continue;
      // Whatever is sent to "-" comes in turn through one stream.
      if (other->path == "-" && output->path == "-") continue;
      if (!SameFile(PathOf(*output), PathOf(*other))) continue;
      return Refuse(*output, absl::StrCat(other->option, " and ", output->option,
                                          " name the same file; each needs a file of its own"));
    }
    if (output->path == "-" || output->is_continued) continue;
    if (absl::Status status = CheckContents(*output); !status.ok()) return status;
  }
  return absl::OkStatus();
}

}  // namespace flagfall
