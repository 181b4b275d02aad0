// Keeps a slip of the hand, such as `--html games/*.pgn`, from destroying a file. An output may
// replace or append to only an empty file, or one that some release wrote for the same purpose.
//
//   const PlannedOutput page{path, purpose::kHtml, force};
//   ...CheckOutputs({page}, inputs) before any work, and then OutputFile(page)...
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace flagfall {

// Regular expressions for one form of file.
struct FileSignature {
  const char* start = nullptr;      // Begins the first kilobyte.
  const char* end = "";             // Ends the last one.
  const char* each_line = nullptr;  // For a file to which people add lines of their own.
};

struct Purpose {
  const char* option = "";
  std::array<FileSignature, 3> forms = {};
  bool is_costly = false;  // To make again.
};

// How to know the files that each option has written, in any release. tests/cli/outputs_test.py
// holds these to what is written today, and to the samples in tests/released.
namespace purpose {

// A table is known by its whole header, so one with a column of somebody's notes is foreign.
inline constexpr FileSignature kCsvFindings{
    "kind,file,game,site,[a-z_,]*,(line|deciding_move|identity)\n"};
inline constexpr FileSignature kJsonFindings{R"(\{"flagfallFinding":)", R"(\}\n)"};
inline constexpr FileSignature kTextFindings{
    R"(.*, game \d+: [a-z ]+\n  |(Variant|Month|Reason) {10}|.*: (read |names that)|[\d,]+ games?, [\d,]+ timeout)",
    R"((^|\n)[\d,]+ games?, [\d,]+ timeout.*\n)"};

inline constexpr Purpose kFindings{"--output", {kTextFindings, kJsonFindings, kCsvFindings}};
inline constexpr Purpose kSummary{"--summary", {{{R"(\{\n "flagfallSummary":)", R"(\n\}\n)"}}}};
inline constexpr Purpose kHtml{"--html", {{{"<!doctype html>\n(.*\n)*<title>Flagfall audit<"}}}};
inline constexpr Purpose kPlayers{"--players",
                                  {{{"player,games_wronged,rating_lost,score_owed\n"}}}};
inline constexpr Purpose kLedger{"--ledger",
                                 {{{"player,color,opponent,score_before,[a-z_,]*,file,game\n"}}}};
// A kill may have cut its first line short.
inline constexpr Purpose kCheckpoint{
    "--checkpoint", {{{R"(\{"flagfallCheckpoint":|\{("\w*"?)?$)"}}}, true};
inline constexpr Purpose kJunit{"--junit", {{{R"(<\?xml .*\n<testsuites name="flagfall check")"}}}};
inline constexpr Purpose kBaseline{
    "--save", {{{"", "", R"(\w+\t[^\t]+\t\w+\t[^\t]+\t(false|missed|unproven) draw \(.*\r?)"}}}};
inline constexpr Purpose kLog{"--log",
                              {{{R"(\n*(\{("\w*"?)?\n)*\{("flagfallLog":|("\w*"?)?\n?$))"}}}};
inline constexpr Purpose kMetrics{"--metrics", {{{"# HELP flagfall_", "\nflagfall_.*\n"}}}};
inline constexpr Purpose kStandings{
    "--standings", {{{"event,player,games,score_before,score_after,rank_before,rank_after\n"}}}};
// Nothing tells a corrected PGN from the only copy of somebody's games.
inline constexpr Purpose kCorrectedPgn{"--output"};

}  // namespace purpose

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
