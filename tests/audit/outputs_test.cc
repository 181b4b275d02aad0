// That writing a report loses no file.
#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "adjudicator/base/output_file.h"
#include "adjudicator/games/output_guard.h"
#include "tests/audit/running.h"

namespace flagfall {
namespace {

namespace fs = std::filesystem;

std::string Refusal(const std::vector<PlannedOutput>& outputs, const Paths& inputs = {}) {
  return std::string(CheckOutputs(outputs, inputs).message());
}

TEST(OutputGuard, KeepsEveryKindOfGamesAndPositions) {
  const std::string pgn = TextOfFile(kSample);
  const std::string table = "id,victory_status,winner,moves\na,outoftime,white,e4 e5\n";
  for (const std::string& games :
       {pgn, Packed(pgn, Packing::kZstd), Packed(pgn, Packing::kUtf16),
        "Club night, game 1: notes\n\n" + pgn, TextOfFile("tests/data/games.ndjson"), table}) {
    const std::string path = ScratchFile("report.html", games);
    EXPECT_HAS(Refusal({{"--save", path, true}}), "holds games, so --save will not replace it");
  }
  for (const char* positions : {"standard\t8/8/8/8/8/1k6/8/K7 w\twhite\tunwinnable\n",
                                "fen,expected\n8/8/8/8/8/1k6/8/K7 w,draw\n"}) {
    const std::string path = ScratchFile("fixtures", positions);
    EXPECT_HAS(Refusal({{"--junit", path}}), "holds positions");
    EXPECT_EQ(Refusal({{"--save", path, true}}), "");
  }
}

TEST(OutputGuard, LetsEarlierReportsBeReplaced) {
  for (FindingsFormat format :
       {FindingsFormat::kText, FindingsFormat::kJsonLines, FindingsFormat::kCsv}) {
    const AuditOptions options = Writing("earlier", format);
    ASSERT_TRUE(Audit({kSample}, options).ok());
    EXPECT_EQ(Refusal(options.report.Outputs()), "");
  }
  EXPECT_EQ(Refusal({{"-o", ScratchFile("old", "old\n")}, {"--html", ScratchFile("none", "")}}),
            "");
}

TEST(OutputGuard, KnowsAFileUnderAnyName) {
  const std::string input = ScratchFile("names/notes", "text");
  fs::create_symlink("notes", ScratchPath("names/link"));
  fs::create_symlink("new", ScratchPath("names/dangling"));
  EXPECT_HAS(Refusal({{"-o", ScratchPath("names/link")}}, {input}), "both an input and an output");
  for (const char* name : {"names/new", "names/../names/new", "names/dangling"}) {
    EXPECT_HAS(Refusal({{"-o", ScratchPath("names/new")}, {"--html", ScratchPath(name)}}),
               "-o and --html name the same file");
  }
  EXPECT_EQ(Refusal({{"-o", "/dev/null"}, {"--html", "/dev/null"}}), "");
}

TEST(OutputGuard, CoversEachOutputOfAnAuditOfAFolder) {
  const std::string games = ScratchFile("club/a.pgn", TextOfFile(kSample));
  for (std::string ReportOptions::*output :
       {&ReportOptions::findings_path, &ReportOptions::summary_path, &ReportOptions::html_path,
        &ReportOptions::players_path}) {
    AuditOptions options = Writing("slip");
    options.report.*output = games;
    EXPECT_HAS(Audited({ScratchPath("club")}, options), "holds games");
  }
  EXPECT_EQ(TextOfFile(games), TextOfFile(kSample));
}

TEST(OutputFile, TwoWritersOfOnePathDoNotMix) {
  const std::string path = ScratchFile("both/report", "old");
  OutputFile first(path);
  OutputFile second(path);
  ASSERT_TRUE(first.Write("a long first text").ok() && first.Flush().ok());
  ASSERT_TRUE(second.Write("second").ok() && second.Flush().ok());
  EXPECT_EQ(TextOfFile(path), "old");
  ASSERT_TRUE(first.Close().ok());
  EXPECT_EQ(TextOfFile(path), "a long first text");
  ASSERT_TRUE(second.Close().ok());
  EXPECT_EQ(TextOfFile(path), "second");
}

TEST(OutputFile, KeepsTheModeAndTheLinkAndLeavesNoDraft) {
  const std::string path = ScratchFile("private/report", "old");
  const std::string link = ScratchPath("private/link");
  fs::create_symlink(path, link);
  for (fs::perms mode : {fs::perms(0600), fs::perms(0664)}) {
    fs::permissions(path, mode);
    ASSERT_TRUE(WriteFile(link, "new").ok());
    EXPECT_EQ(fs::status(path).permissions(), mode);
  }
  ASSERT_TRUE(OutputFile(link).Write("never closed").ok());
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(TextOfFile(path), "new");
  EXPECT_EQ(std::distance(fs::directory_iterator(ScratchPath("private")), {}), 2);
}

TEST(Audit, ThatReadsNoGameLeavesTheEarlierReport) {
  const AuditOptions options = Writing("kept");
  const std::string earlier = Audited({kSample}, options);
  const AuditOutcome outcome = Audit({ScratchPath("typo.pgn")}, options).value();
  EXPECT_HAS(outcome.errors.at(0), "typo.pgn: cannot open");
  EXPECT_HAS(outcome.warnings.at(0), "left as it was");
  EXPECT_EQ(Written(options.report), earlier);
}

}  // namespace
}  // namespace flagfall
