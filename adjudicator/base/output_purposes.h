// How to know the files that each option has written, in any release. tests/cli/outputs_test.py
// holds these to what is written today, and to the samples in tests/released.
#pragma once

#include <array>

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
}  // namespace flagfall
