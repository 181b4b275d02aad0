// Whole audits: reports, threads, checkpoints, shards and merging.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/audit/run/finding_sorter.h"
#include "adjudicator/audit/run/progress_bar.h"
#include "adjudicator/protocol/codec.h"
#include "tests/audit/audit_text.h"
#include "tests/audit/running.h"

namespace flagfall {
namespace {

// The sample's games, as played in another round.
std::string SampleOfRound(int round) {
  return absl::StrReplaceAll(TextOfFile(kSample),
                             {{"[White ", absl::StrCat("[Round \"", round, "\"]\n[White ")}});
}

// Several blocks each, with findings throughout. The last is truncated.
Paths LongFiles() {
  std::string text;
  for (int copy = 0; copy < 8; ++copy) {
    absl::StrAppend(&text, SampleOfRound(copy), "[Event \"Filler\"]\n{",
                    std::string(90'000, static_cast<char>('a' + copy)), "} *\n");
  }
  const std::string frames = Packed(text, Packing::kPzstd, 140'000);
  return {ScratchFile("long.zst", frames), ScratchFile("long.gz", Packed(text, Packing::kGzip)),
          ScratchFile("empty", ""), ScratchFile("cut.zst", frames.substr(0, frames.size() - 99))};
}

TEST(Audit, TheSampleShowsItsThreeUnfairWins) {
  const std::string text = Audited({kSample}, Writing("sample", ReportFormat::kText));
  EXPECT_HAS(text, "sample.pgn, game 3: unfair win");
  EXPECT_HAS(text, "4 [P] . [P] . [P] . [P] .");
  EXPECT_HAS(text, "5 games, 4 timeouts: 3 unfair wins.");
}

// What is stored must keep its names and types.
TEST(Audit, FindingsAndSummariesHaveTheirDocumentedFields) {
  const std::string json = Audited({kSample}, Writing("fields"));
  EXPECT_HAS(json,
             R"({"flagfallFinding":1,"kind":"KIND_UNFAIR_WIN","file":"tests/data/sample.pgn",)"
             R"("fileNumber":1,"game":5,"site":"?","variant":"horde",)"
             R"("fen":"8/8/8/1Q1k4/8/8/8/8 b - - 2 63",)");
  EXPECT_HAS(json, "\"flagfallSummary\": 1,\n \"games\": 5,\n \"timeouts\": 4,");
}

TEST(Audit, AnUnreadableGameOrFileCostsNothingElse) {
  const std::string path =
      ScratchFile("bad.pgn", "[Termination \"Time forfeit\"]\n1. e5 1-0\n\n" + TextOfFile(kSample));
  const AuditOptions options = Writing("bad", ReportFormat::kText);
  const AuditOutcome outcome = Audit({ScratchPath("missing"), path}, options).value();
  EXPECT_EQ(outcome.totals,
            "6 games, 5 timeouts: 3 unfair wins, 1 unreadable. The audit is incomplete: 1 file "
            "could not be read in full.");
  ASSERT_EQ(outcome.errors.size(), 1U);
  EXPECT_HAS(outcome.errors[0], "missing: cannot open");
  EXPECT_HAS(Written(options.report), "game 1: unreadable\n  1-0\n  White's move 1: \"e5\"");
}

TEST(Audit, AFolderIsReadWithoutItsOtherFilesOrTheReport) {
  ScratchFile("folder/deep/a.pgn", TextOfFile(kSample));
  ScratchFile("folder/.hidden/a.pgn", TextOfFile(kSample));
  ScratchFile("folder/notes.txt", "Round 3 began late.");
  for (int run = 0; run < 2; ++run) {
    const AuditOutcome outcome = Audit({ScratchPath("folder")}, Writing("folder/report")).value();
    EXPECT_EQ(outcome.totals, "5 games, 4 timeouts: 3 unfair wins.");
    EXPECT_EQ(outcome.errors.size(), 0U);
    EXPECT_EQ(outcome.warnings.size(), 1U);
  }
  EXPECT_HAS(Audited({ScratchPath("folder/report.json")}, Writing("folder/report")),
             "both an input and an output");
}

TEST(Audit, AFolderIsReadThroughLinksAndWithoutEarlierReports) {
  const std::string games = ScratchFile("elsewhere/a.pgn", TextOfFile(kSample));
  ScratchFile("linked/package.json", R"({"name":"club"})");
  std::filesystem::create_directory_symlink(ScratchPath("elsewhere"), ScratchPath("linked/2026"));
  std::filesystem::create_directory_symlink(ScratchPath("linked"), ScratchPath("linked/loop"));
  ASSERT_TRUE(Audit({games}, Writing("linked/earlier", ReportFormat::kText)).ok());
  const AuditOutcome outcome = Audit({ScratchPath("linked")}, Writing("later")).value();
  EXPECT_EQ(outcome.totals, "5 games, 4 timeouts: 3 unfair wins.");
  EXPECT_EQ(outcome.errors.size(), 0U);
  EXPECT_EQ(outcome.warnings.size(), 5U);
}

TEST(Audit, JsonAnywhereAmongPgnMakesItIncomplete) {
  const std::string game = "[Site \"a\"]\n\n1. e4 {\"Best\", they say} 1-0 {Resigns}\n\n";
  std::string many_blocks;
  while (many_blocks.size() < 1 << 20) many_blocks += game + std::string(4000, '\n');
  const auto warnings = [](const std::string& text) {
    return Audit({ScratchFile("joined", text)}, Writing("joined_report")).value().errors;
  };
  EXPECT_TRUE(warnings(game + game).empty());
  for (const char* json : {"{\"status\":\"mate\"}\n", "[{\"status\":\"mate\"}]\n",
                           "{\n  \"games\": [{\"rules\": \"chess\"}]\n}\n"}) {
    for (const std::string& after : {std::string(), game, many_blocks}) {
      const std::vector<std::string> found = warnings(absl::StrCat(game, json, after));
      ASSERT_EQ(found.size(), 1U) << json;
      EXPECT_HAS(found[0], "JSON among its PGN");
    }
  }
}

TEST(Audit, NamesStayText) {
  const std::string path = ScratchFile(
      "names.pgn", absl::StrReplaceAll(TextOfFile(kSample),
                                       {{"\"White\"]", "\"=1+1,\\\"Zo\xEB\\\"\"]"},
                                        {"\"Black\"]", "\"x\x1B[2J</script>\xE2\x80\xAE\"]"}}));
  EXPECT_HAS(Audited({path}, Writing("names", ReportFormat::kCsv)), R"(,"'=1+1,""Zoë""",)");
  const std::string text = Audited({path}, Writing("names", ReportFormat::kText));
  EXPECT_HAS(text, R"(Zoë" - x\u001b[2J</script>\u202e, 1-0)");
  EXPECT_EQ(text.find('\x1B'), std::string::npos);
  EXPECT_EQ(TextOfFile(ScratchPath("names.html")).find("[2J</script>"), std::string::npos);
}

TEST(Audit, AFailedWriteIsAnErrorAndLeavesNoSummary) {
  AuditOptions options = Writing("full");
  options.report.findings_path = "/dev/full";
  EXPECT_HAS(Audited({kSample}, options), "/dev/full: cannot write");
  EXPECT_FALSE(std::filesystem::exists(options.report.summary_path));
}

TEST(Audit, AFileReachedTwiceIsCountedOnce) {
  const std::string path = ScratchFile("twice/january.pgn", TextOfFile(kSample));
  std::filesystem::create_symlink(path, ScratchPath("twice/latest.pgn"));
  std::filesystem::create_hard_link(path, ScratchPath("hard.pgn"));
  const AuditOutcome outcome =
      Audit({ScratchPath("twice"), path, ScratchPath("hard.pgn")}, Writing("once")).value();
  EXPECT_EQ(outcome.totals, "5 games, 4 timeouts: 3 unfair wins.");
  ASSERT_EQ(outcome.warnings.size(), 3U);
  EXPECT_HAS(outcome.warnings[0], "latest.pgn: counted once");
}

TEST(Audit, WhatAFolderHoldsButCannotGiveMakesItIncomplete) {
  ScratchFile("holes/a.pgn", TextOfFile(kSample));
  ScratchFile("holes/b.pgn", "<html>Too many requests</html>");
  ScratchFile("holes/c.csv", "score,game\n1-0,e4 e5 Nf3\n");
  ScratchFile("holes/d.db", "SQLite format 3");
  std::filesystem::create_symlink("gone.pgn", ScratchPath("holes/e.pgn"));
  const AuditOutcome outcome = Audit({ScratchPath("holes")}, Writing("holes_report")).value();
  EXPECT_HAS(outcome.totals, "3 unfair wins. The audit is incomplete: 4 files");
}

TEST(Audit, SaysOnceHowItReadNamesThatAreNotUtf8) {
  const std::string path = ScratchFile(
      "cyrillic.pgn",
      absl::StrReplaceAll(TextOfFile(kSample), {{"\"Black\"]", "\"\xC8\xE2\xE0\xED\"]"}}));
  AuditOptions options = Writing("cyrillic");
  EXPECT_EQ(Audit({path}, options).value().notes.size(), 1U);
  options.settings.set_encoding("cp1251");
  EXPECT_EQ(Audit({path}, options).value().notes.size(), 0U);
  EXPECT_HAS(Written(options.report), "Иван,2,");
}

TEST(Audit, NoAllClearIsGivenIfAFileCouldNotBeRead) {
  const std::string fair = ScratchFile("fair.pgn", "[Termination \"Time forfeit\"]\n1. e4 1-0\n");
  EXPECT_EQ(Audit({fair}, Writing("clear")).value().totals, "1 game, 1 timeout: no unfair wins.");
  EXPECT_EQ(Audit({fair, ScratchPath("typo")}, Writing("clear")).value().totals,
            "1 game, 1 timeout. The audit is incomplete: 1 file could not be read in full.");
}

TEST(Audit, ATextInMemoryGivesTheSameFindingsAsItsFile) {
  AuditOptions options = Writing("file");
  options.settings.set_dead(true);
  ASSERT_TRUE(Audit({kSample}, options).ok());
  const AuditedText audit = AuditText(kSample, TextOfFile(kSample), options.settings).value();
  std::string lines;
  for (const Finding& finding : audit.findings) lines += ToJson(finding.record) + "\n";
  EXPECT_EQ(lines, TextOfFile(options.report.findings_path));
}

TEST(Audit, ThreadsChangeNothing) {
  const Paths paths = LongFiles();
  AuditOptions options = Writing("threads");
  const std::string single = Audited(paths, options);
  EXPECT_HAS(single, R"("fileNumber":1,"game":47,)");
  options.threads = 5;
  EXPECT_EQ(Audited(paths, options), single);
}

TEST(Checkpoint, AnAuditResumesWhereverItWasCutOff) {
  const Paths paths = LongFiles();
  AuditOptions options = Writing("resumed");
  const std::string whole = Audited(paths, options);
  options.checkpoint_path = ScratchPath("journal");
  ASSERT_EQ(Audited(paths, options), whole);
  const std::string journal = TextOfFile(options.checkpoint_path);
  ASSERT_GT(std::ranges::count(journal, '\n'), 5);
  // Each cut is a little way into a line, as if the write had been torn.
  for (size_t line = 0; line < journal.size(); line = journal.find('\n', line) + 1) {
    ScratchFile("journal", journal.substr(0, line + 9));
    EXPECT_EQ(Audited(paths, options), whole) << line;
  }
  EXPECT_EQ(Audited(paths, options), whole);
}

TEST(Checkpoint, AFileThatCouldNotBeReadIsTriedAgain) {
  const Paths paths = {ScratchPath("late.pgn"), kSample};
  AuditOptions options = Writing("retried");
  options.checkpoint_path = ScratchPath("retried.journal");
  for (int run = 0; run < 2; ++run) EXPECT_HAS(Audited(paths, options), "cannot open");
  ScratchFile("late.pgn", TextOfFile(kSample));
  const std::string whole = Audited(paths, Writing("whole"));
  for (int run = 0; run < 2; ++run) EXPECT_EQ(Audited(paths, options), whole);
}

TEST(Checkpoint, OneBegunAtTheOldDefaultEffortGoesOnAtIt) {
  AuditOptions options = Writing("old");
  options.checkpoint_path = ScratchPath("old.journal");
  options.settings.set_effort(v1::EFFORT_QUICK);
  ASSERT_TRUE(Audit({kSample}, options).ok());
  options.settings.clear_effort();
  EXPECT_HAS(Audited({kSample}, options), "with other options");

  ScratchFile("old.journal", absl::StrReplaceAll(TextOfFile(options.checkpoint_path),
                                                 {{R"(,"examinesUnknownEndings":true)", ""}}));
  EXPECT_HAS(Audit({kSample}, options).value().totals,
             "3 unfair wins. Quick effort may miss some unfair wins. An earlier release");
  options.settings.set_effort(v1::EFFORT_FULL);
  EXPECT_HAS(Audited({kSample}, options), "with other options");
}

TEST(Checkpoint, AnotherAuditsFileIsRefusedAndKept) {
  const std::string path = ScratchFile("growing.pgn", TextOfFile(kSample));
  AuditOptions options = Writing("refused");
  options.checkpoint_path = ScratchFile("precious", "my notes");
  EXPECT_HAS(Audited({path}, options), "add --force");
  EXPECT_EQ(TextOfFile(options.checkpoint_path), "my notes");

  options.checkpoint_path = ScratchPath("other");
  ASSERT_TRUE(Audit({path}, options).ok());
  EXPECT_HAS(Audited({kSample}, options), "of other files");
  options.settings.set_resignations(true);
  EXPECT_HAS(Audited({path}, options), "with other options");
}

// The findings and the summary of each shard, last shard first.
Paths AuditShards(const Paths& paths, uint32_t count, bool dead = false) {
  Paths parts;
  for (uint32_t number = count; number > 0; --number) {
    AuditOptions options = Writing(absl::StrCat("shard", number));
    options.shard = ParseShard(absl::StrCat(number, "/", count)).value();
    options.settings.set_dead(dead);
    options.threads = 2;
    EXPECT_TRUE(Audit(paths, options).ok());
    parts.insert(parts.end(), {options.report.findings_path, options.report.summary_path});
  }
  return parts;
}

TEST(Merge, ShardsMakeUpASingleRun) {
  for (const Paths& paths : {LongFiles(), Paths{kSample, kSample}}) {
    const std::string whole = Audited(paths, Writing("whole"));
    for (uint32_t count : {1, 2, 7}) EXPECT_EQ(Merged(AuditShards(paths, count)), whole) << count;
  }
}

TEST(Repeats, AreDroppedInOneRunAndAcrossShards) {
  const std::string annotated =
      absl::StrReplaceAll(TextOfFile(kSample), {{" 1-0", " {A pity} 1-0"}});
  const Paths paths = {kSample, ScratchFile("again.pgn", annotated + "\n" + SampleOfRound(2))};
  const std::string whole = Audited(paths, Writing("whole"));
  EXPECT_HAS(whole, "15 games, 12 timeouts: 6 unfair wins. Dropped: 3 repeats");
  EXPECT_HAS(whole, "\nBlack,4,,2.0\nWhite,2,,1.0\n");
  for (uint32_t count : {2, 5}) EXPECT_EQ(Merged(AuditShards(paths, count)), whole) << count;
}

TEST(Checkpoint, OnlyNewAndChangedFilesAreRead) {
  const Paths folder = {ScratchPath("months")};
  AuditOptions options = Writing("monthly");
  options.checkpoint_path = ScratchPath("monthly.journal");
  const std::string kept = ScratchFile("months/2.pgn", SampleOfRound(2));
  ScratchFile("months/3.pgn", SampleOfRound(3));
  ASSERT_TRUE(Audit(folder, options).ok());
  ScratchFile("months/1.pgn", SampleOfRound(1));
  ScratchFile("months/3.pgn", SampleOfRound(30));
  const std::string whole = Audited(folder, Writing("whole"));

  // Only a run that does not read this file again can give the same report.
  const auto modified = std::filesystem::last_write_time(kept);
  ScratchFile("months/2.pgn", std::string(SampleOfRound(2).size(), ' '));
  std::filesystem::last_write_time(kept, modified);
  for (int run = 0; run < 2; ++run) EXPECT_EQ(Audited(folder, options), whole);
  EXPECT_HAS(Audited({ScratchPath("months/1.pgn")}, options), "5 games, 4 timeouts");
  EXPECT_EQ(Audited(folder, options), whole);
}

TEST(Merge, RanksGamesPlayedOnAndTotalsPlayersAcrossShards) {
  const Paths paths = {kSample, ScratchFile("copy.pgn", SampleOfRound(2))};
  AuditOptions options = Writing("whole");
  options.settings.set_dead(true);
  const std::string whole = Audited(paths, options);
  EXPECT_HAS(whole, "KIND_PLAYED_ON");
  EXPECT_HAS(whole, "player,games_wronged,rating_lost,score_owed\nBlack,4,,2.0\nWhite,2,,1.0\n");
  EXPECT_EQ(Merged(AuditShards(paths, 3, /*dead=*/true)), whole);
}

// The findings and the summary.
Paths AuditApart(const Paths& paths, const std::string& name) {
  const AuditOptions options = Writing(name);
  EXPECT_TRUE(Audit(paths, options).ok());
  return {options.report.findings_path, options.report.summary_path};
}

TEST(Merge, SoDoAuditsOfDifferentFiles) {
  const Paths paths = {kSample, "tests/data/games.ndjson"};
  Paths parts;
  for (const std::string& path : paths) {
    const Paths written = AuditApart({path}, absl::StrCat("file", parts.size()));
    parts.insert(parts.end(), written.begin(), written.end());
  }
  EXPECT_EQ(Merged(parts), Audited(paths, Writing("whole")));
}

TEST(Merge, TellsFilesOfOneNameApartButRefusesOneFileTwice) {
  const std::string path = ScratchFile("month.pgn", TextOfFile(kSample));
  const Paths may = AuditApart({path}, "may");
  const Paths with_more = AuditApart({kSample, path}, "more");
  EXPECT_HAS(Merged({may[0], may[1], with_more[0], with_more[1]}), "month.pgn, which is also in");

  ScratchFile("month.pgn", SampleOfRound(2));
  const Paths june = AuditApart({path}, "june");
  const std::string merged = Merged({june[0], may[0], may[1], june[1]});
  EXPECT_HAS(merged, R"("fileNumber":1,"game":3,)");
  EXPECT_HAS(merged, R"("fileNumber":2,"game":3,)");
}

TEST(Merge, RefusesOneFileUnderTwoNames) {
  const std::string path = ScratchFile("season.pgn", TextOfFile(kSample));
  std::filesystem::create_symlink(path, ScratchPath("newest.pgn"));
  const Paths first = AuditApart({path}, "first");
  for (const char* name : {"./season.pgn", "newest.pgn"}) {
    const Paths again = AuditApart({ScratchPath(name)}, "again");
    EXPECT_HAS(Merged({first[0], first[1], again[0], again[1]}), "which is also in");
  }
}

TEST(Merge, RefusesAnArchiveByItsBeginning) {
  const std::string game = "{\"id\":\"a\",\"status\":\"mate\"}\n";
  // Were it read to its end, the error would be that it is truncated.
  std::string games;
  while (games.size() < 4 << 20) games += game;
  const std::string packed = Packed(games, Packing::kGzip);
  EXPECT_HAS(Merged({ScratchFile("games.gz", packed.substr(0, packed.size() - 9))}),
             "games.gz:1: this is neither");
}

TEST(Merge, TakesAnOldDefaultEffortWithTheNewButNotAChosenOne) {
  const Paths full = AuditApart({kSample}, "full");
  AuditOptions options = Writing("quick");
  options.settings.set_effort(v1::EFFORT_QUICK);
  ASSERT_TRUE(Audit({"tests/data/games.ndjson"}, options).ok());
  const Paths parts = {full[0], full[1], options.report.findings_path, options.report.summary_path};
  EXPECT_HAS(Merged(parts), "this audit had the settings");

  v1::Summary old;
  ASSERT_TRUE(FromStoredJson(TextOfFile(parts[3]), old).ok());
  old.mutable_totals()->clear_unknown_endings();
  ScratchFile("quick.json", ToJson(old));
  for (const Paths& order : {parts, Paths(parts.rbegin(), parts.rend())}) {
    EXPECT_HAS(Merged(order), R"("effort": "EFFORT_QUICK")");
    EXPECT_HAS(Merged(order), R"("unknownEndingsSkipped": true)");
  }
}

TEST(FindingSorter, GivesTheSameOrderWhetherOrNotItSpills) {
  std::mt19937 random(1);
  std::vector<v1::Finding> findings(300);
  for (v1::Finding& finding : findings) {
    finding.set_kind(random() % 2 ? v1::KIND_PLAYED_ON : v1::KIND_UNFAIR_WIN);
    finding.set_plies(random() % 5);
    finding.set_file_number(random() % 3);
    finding.set_game(random());
  }
  std::vector<v1::Finding> sorted = findings;
  std::ranges::sort(sorted, {}, FindingPlace::Of);
  for (size_t buffer_bytes : {1, 2'000, 1'000'000}) {
    FindingSorter sorter(buffer_bytes);
    for (const v1::Finding& finding : findings) ASSERT_TRUE(sorter.Add(finding).ok());
    size_t next = 0;
    const absl::Status status = sorter.VisitInOrder([&](const v1::Finding& finding) {
      EXPECT_EQ(finding.SerializeAsString(), sorted.at(next++).SerializeAsString());
      return absl::OkStatus();
    });
    EXPECT_TRUE(status.ok());
    EXPECT_EQ(next, sorted.size());
  }
}

TEST(Merge, APartThatIsMissingOrDoubledIsNamed) {
  const Paths parts = AuditShards({kSample}, 2);
  const auto& [findings2, summary2, findings1, summary1] =
      std::tie(parts[0], parts[1], parts[2], parts[3]);
  EXPECT_HAS(Merged({findings1, findings2}), "no summary was given");
  EXPECT_HAS(Merged({findings2, summary2}), "shard 1/2");
  EXPECT_HAS(Merged({findings1, summary1, summary2}), "the summaries count 3 findings");
  EXPECT_HAS(Merged({findings1, findings2, findings2, summary1, summary2}), "given twice");
  EXPECT_HAS(Merged({summary1, summary1}), "also in");
  EXPECT_HAS(Merged({summary1, summary2, kSample}), "sample.pgn:1: this is neither");
  EXPECT_HAS(Merged({ScratchFile("later", R"({"flagfallSummary":2})")}), "needs a later flagfall");
}

TEST(Progress, ShowsTheRateAndTheTimeLeftOfThisRun) {
  EXPECT_EQ(DescribeProgress({100, 1'000}, {250, 31'000}, 1'000, 30),
            "[#####...............] 25%  31,000 games  1,000/s  2m 30s left");
  EXPECT_EQ(DescribeProgress({}, {250, 500}, 0, 2), "500 games  250/s");
}

}  // namespace
}  // namespace flagfall
