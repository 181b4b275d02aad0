// That writing a report loses no file.
#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "adjudicator/base/output_file.h"
#include "adjudicator/base/output_guard.h"
#include "tests/audit/running.h"

namespace flagfall {
namespace {

namespace fs = std::filesystem;

std::string Refusal(const std::vector<PlannedOutput>& outputs, const Paths& inputs = {}) {
  return std::string(CheckOutputs(outputs, inputs).message());
}

PlannedOutput Forced(const std::string& path, const Purpose& purpose = purpose::kFindings) {
  return {path, purpose, true};
}

TEST(OutputGuard, LetsEarlierReportsBeReplaced) {
  for (ReportFormat format : {ReportFormat::kText, ReportFormat::kJsonLines, ReportFormat::kCsv}) {
    const AuditOptions options = Writing("earlier", format);
    ASSERT_TRUE(Audit({kSample}, options).ok());
    EXPECT_EQ(Refusal(options.report.Outputs()), "");
  }
  EXPECT_EQ(Refusal({{ScratchFile("none", ""), purpose::kHtml}}), "");
  EXPECT_HAS(Refusal({{ScratchFile("old", "old\n"), purpose::kFindings}}), "add --force");
}

TEST(OutputGuard, KnowsAFileUnderAnyName) {
  const std::string input = ScratchFile("names/notes", "text");
  fs::create_symlink("notes", ScratchPath("names/link"));
  fs::create_symlink("new", ScratchPath("names/dangling"));
  EXPECT_HAS(Refusal({Forced(ScratchPath("names/link"))}, {input}), "both an input and an output");
  for (const char* name : {"names/new", "names/../names/new", "names/dangling"}) {
    EXPECT_HAS(
        Refusal({Forced(ScratchPath("names/new")), Forced(ScratchPath(name), purpose::kHtml)}),
        "--output and --html name the same file");
  }
  EXPECT_EQ(Refusal({{"/dev/null"}, {"/dev/null"}}), "");
}

TEST(OutputGuard, CoversEachOutputOfAnAuditOfAFolder) {
  const std::string games = ScratchFile("club/a.pgn", TextOfFile(kSample));
  for (std::string ReportOptions::*output :
       {&ReportOptions::findings_path, &ReportOptions::summary_path, &ReportOptions::html_path,
        &ReportOptions::players_path}) {
    AuditOptions options = Writing("slip");
    options.report.*output = games;
    options.report.force = true;
    EXPECT_HAS(Audited({ScratchPath("club")}, options), "both an input and an output");
  }
  EXPECT_EQ(TextOfFile(games), TextOfFile(kSample));
}

TEST(OutputFile, TwoWritersOfOnePathDoNotMix) {
  const std::string path = ScratchFile("both/report", "old");
  OutputFile first(Forced(path));
  OutputFile second(Forced(path));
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
    ASSERT_TRUE(WriteFile(Forced(link), "new").ok());
    EXPECT_EQ(fs::status(path).permissions(), mode);
  }
  ASSERT_TRUE(OutputFile(Forced(link)).Write("never closed").ok());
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
