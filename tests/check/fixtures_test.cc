#include "adjudicator/check/fixtures.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/check/junit.h"
#include "adjudicator/formats/containers/read_file.h"
#include "adjudicator/formats/tables/position_file.h"
#include "tests/check/scratch_file.h"
#include "tests/support/positions.h"

namespace flagfall {
namespace {

// In the texts below, $Q is a Horde position that White cannot win and $R a standard one that it
// can.
constexpr char kLoneQueenFen[] = "8/8/8/8/8/2Q5/8/k7 b - - 0 1";
std::string WithFens(const char* text) {
  return absl::StrReplaceAll(text, {{"$Q", kLoneQueenFen}, {"$R", "7k/8/6K1/8/8/8/8/R7 w - -"}});
}

// The line and a letter for each outcome: p, w, d or u, as in Grade.
std::string Grades(const std::string& name, const char* text, const FixtureOptions& options = {}) {
  std::string grades;
  CheckFile(ScratchFile(name, WithFens(text)), options, [&](const Outcome& outcome) {
    absl::StrAppend(&grades, grades.empty() ? "" : " ", outcome.line);
    grades += "pwdu"[static_cast<int>(outcome.grade)];
  });
  return grades;
}

TEST(PositionFile, ReadsTheSameRowHoweverItIsSaved) {
  const struct {
    const char* text;
    int line;
  } cases[] = {
      {"horde\t$Q\twhite\tunwinnable", 1},
      {"horde\t$Q\twhite\tunwinnable\t\"a note, unclosed\n", 1},
      {"# comment\n\n// another\nhorde,$Q,white,unwinnable,note\n", 4},
      {"sep=;\n;;;\n\"# a; b\";;;\n Horde ; $Q ; W ; Unwinnable\xC2\xA0;;\n", 4},
      {"\"horde\",\"$Q\",\"white\",\"unwinnable\",\"two\nlines, \"\"quoted\"\"\"\n", 1},
      {"Our fixtures\n\nNote\tAnswer\tFEN\tSide\tVariant\na, b\tunwinnable\t$Q\twhite\thorde\n", 4},
      {"#,variant,fen,side,can win\n1,horde,$Q,white,FALSE\n", 2},
      {"Game type,Final FEN,Who,Answer\nhorde,$Q,white,unwinnable\n", 2},
      {"label,variant,fen,side,result,answer\nqueen,horde,$Q,white,1-0,unwinnable\n", 2},
      {"7,horde,$Q,white,unwinnable\n", 1},
      {"# flagfall positions 1\n$Q,white,unwinnable\n", 2},
      {"$Q,true,lone queen\n", 1},
      {"fen,expected,comment\n$Q,TRUE,\n", 2},
  };
  for (const auto& [text, line] : cases) {
    const PositionFile file = ParsePositionFile(WithFens(text), Variant::kHorde);
    ASSERT_TRUE(file.faults.empty()) << text << file.faults[0].message;
    ASSERT_EQ(file.fixtures.size(), 1U) << text;
    const Fixture& fixture = file.fixtures[0];
    EXPECT_EQ(WritePositionRow(fixture.pos, fixture.side,
                               fixture.expected != Expectation::kUnwinnable, ""),
              WithFens("horde\t$Q\twhite\tunwinnable\n"))
        << text;
    EXPECT_EQ(fixture.line, line) << text;
  }
}

TEST(PositionFile, NamesWhatIsWrongWithARow) {
  const struct {
    const char* text;
    const char* cause;
  } cases[] = {
      {"hoard\t$Q\twhite\tunwinnable", "\"hoard\""},
      {"standard\t$Q\twhite\tunwinnable", "bad standard FEN"},
      {"horde\t$Q\tgreen\tunwinnable", "the side is \"green\""},
      {"horde\t$Q\twhite", "the answer is missing"},
      {"horde\t$Q\twhite\ttrue", "write winnable, unwinnable or ?"},
      {"variant,fen,side,answer\nhorde,,white,winnable", "the FEN is missing"},
      {"$Q,true,note\n$Q,true,note", "--variant"},
      {"who,variant,fen,answer\nblack,horde,$Q,winnable", "no column named side"},
      {"some prose", "no FEN"},
      {"# flagfall positions 2\nnew layout", "newer flagfall"},
  };
  for (const auto& [text, cause] : cases) {
    const PositionFile file = ParsePositionFile(WithFens(text));
    ASSERT_EQ(file.faults.size(), 1U) << text;
    EXPECT_NE(file.faults[0].message.find(cause), std::string::npos) << file.faults[0].message;
  }
}

TEST(Fixtures, EachRowIsGradedAndABadOneLosesNoOther) {
  EXPECT_EQ(Grades("a.tsv",
                   "horde\t$Q\twhite\tunwinnable\t\"open\n"
                   "horde\t$Q\twhite\twinnable\tquote\"\n"
                   "horde\tnonsense\n"
                   "standard\t$R\twhite\tunwinnable\n"
                   "standard\t$R\twhite\t?\n"),
            "1p 2d 3u 4d 5p");
  EXPECT_EQ(Grades("positions.txt", "W- $R\n-B $R 0 1 abcd1234\nWB $R # note\n-- $R\n"),
            "1p 1p 2d 2d 3p 3d 4d 4p");
}

TEST(Fixtures, SufficientMaterialNeedNotBeWinnable) {
  const char* rows = "8/p7/P7/P7/8/2q5/8/7k b,false\n8/p7/P7/P7/8/2q5/8/7k b,true\n$Q,false\n";
  EXPECT_EQ(Grades("a.csv", rows, {.variant = Variant::kHorde}), "1p 2p 3d");
  EXPECT_EQ(Grades("a.csv", rows, {.rules = RuleBook::kLichess, .variant = Variant::kHorde}),
            "1p 2p 3d");
}

TEST(Fixtures, AnUndeterminedCaseIsAWarning) {
  const char* rows =
      "standard,4k3/8/8/8/8/8/P7/4K3 w,white,winnable\n"
      "standard,4k3/8/8/8/8/8/P7/4K3 w,white,unwinnable\n";
  EXPECT_EQ(Grades("a.csv", rows, {.max_nodes = 1}), "1w 2w");
  EXPECT_EQ(Grades("a.csv", rows, {.effort = Effort::kMaterial}), "1p 2w");
}

TEST(Fixtures, AreHeldToTheChosenRuleBook) {
  const char* rows =
      "standard,4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 b,white,unwinnable\n"
      "standard,4k3/p7/8/8/8/8/8/1N2K3 b,white,unwinnable\n"
      "horde,$Q,white,unwinnable\n";
  EXPECT_EQ(Grades("a.csv", rows), "1p 2d 3p");
  EXPECT_EQ(Grades("a.csv", rows, {.rules = RuleBook::kLichessExact}), "1p 2d 3p");
  EXPECT_EQ(Grades("a.csv", rows, {.rules = RuleBook::kLichess}), "1d 2d 3p");
  EXPECT_EQ(Grades("a.csv", rows, {.rules = RuleBook::kChesscom}), "1d 2p 3u");
}

TEST(Fixtures, ThreadsChangeNothing) {
  std::string rows;
  for (int row = 0; row < 300; ++row)
    rows += row % 7 ? "horde,$Q,w,unwinnable\n" : "horde,$Q,w,winnable\n";
  EXPECT_EQ(Grades("a.csv", rows.c_str(), {.threads = 4}), Grades("a.csv", rows.c_str()));
}

TEST(Fixtures, UnrelatedFilesAreSkippedOnlyOnRequest) {
  EXPECT_EQ(Grades("a.csv", "name,path\nx,a/b/c/d/e/f/g/h/i\n"), "1u 2u");
  EXPECT_EQ(Grades("a.csv", "name,path\nx,a/b/c/d/e/f/g/h/i\n", {.skip_unrelated = true}), "");
  EXPECT_EQ(Grades("a.csv", "horde,$Q,white,winnable", {.skip_unrelated = true}), "1d");
  for (const char* other : {"$R\n", "$R bm Ra8#;\n", "PuzzleId,FEN,Moves\n1,$R,a1a8\n"}) {
    EXPECT_EQ(Grades("a.csv", other, {.skip_unrelated = true}), "") << other;
  }
  for (const char* faulty :
       {"horde,8/8/8/8/k7 b,white,winnable", "horde,$Q,white,winable", "$Q,true"}) {
    EXPECT_EQ(Grades("a.csv", faulty, {.skip_unrelated = true}), "1u") << faulty;
  }
  std::vector<Grade> grades;
  CheckFile("no such file", {.skip_unrelated = true},
            [&](const Outcome& outcome) { grades.push_back(outcome.grade); });
  EXPECT_EQ(grades, std::vector{Grade::kUnreadable});
}

TEST(Fixtures, FaultsAreHeldBackUntilALongFileStatesAnAnswer) {
  std::string rows = "prose\n";
  for (int count = 0; count < 3000; ++count) rows += "#" + std::string(1000, '-') + "\n";
  EXPECT_EQ(Grades("a.csv", rows.c_str(), {.skip_unrelated = true}), "");
  rows += "horde,$Q,white,unwinnable\n";
  EXPECT_EQ(Grades("a.csv", rows.c_str(), {.skip_unrelated = true}), Grades("a.csv", rows.c_str()));
}

TEST(Fixtures, AFileWithNothingToCheckIsAWarning) {
  for (bool skip_unrelated : {false, true}) {
    for (const char* text : {"", "\n\n", "# Exported\n", "variant\tfen\tside\tanswer\n"}) {
      EXPECT_EQ(Grades("a.tsv", text, {.skip_unrelated = skip_unrelated}), "0w") << text;
    }
    EXPECT_EQ(Grades("a.pgn", "\n", {.skip_unrelated = skip_unrelated}), "0w");
  }
}

TEST(Fixtures, LinesAreCountedThroughALongFile) {
  const std::string padding(1000, ' ');
  std::string rows = "fen,side,variant,answer\n";
  std::string games;
  for (int count = 0; count < 1500; ++count) {
    rows += "$Q,white,horde,?," + padding + "\n";
    games += "[Event \"" + padding + "\"]\n\n*\n\n";
  }
  EXPECT_TRUE(Grades("a.csv", (rows + "$Q,w,horde,winnable").c_str()).ends_with(" 1501p 1502d"));
  EXPECT_TRUE(
      Grades("a.pgn", (games + "[Event \"\"]\n\n1. e5 *").c_str()).ends_with(" 5997p 6003d"));
}

TEST(Fixtures, AGameThatWhiteLostWithoutMovingPassesWhereverItStands) {
  const std::string unplayed = "[Result \"0-1\"]\n[Termination \"Time forfeit\"]\n\n0-1\n\n";
  const std::string played = "[Result \"1-0\"]\n[Termination \"Time forfeit\"]\n\n1. e4 1-0\n\n";
  EXPECT_EQ(Grades("a.pgn", (unplayed + played).c_str()), "1p 6p");
  EXPECT_EQ(Grades("a.pgn", (played + unplayed).c_str()), "1p 6p");
}

TEST(Fixtures, NamingAnExactBookHidesNoWinOfUnknownCause) {
  const char* games =
      "[FEN \"4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w\"]\n[Result \"1-0\"]\n\nKd1 1-0\n\n"
      "[Result \"1-0\"]\n\n1. e4 1-0\n";
  EXPECT_EQ(Grades("a.pgn", games), "2d 6p");
  EXPECT_EQ(Grades("a.pgn", games, {.rules = RuleBook::kFide}), "2d 6p");
  EXPECT_EQ(Grades("a.pgn", games, {.rules = RuleBook::kLichess}), "2p 6p");
}

TEST(Fixtures, JsonAmongPgnIsNotPassedOver) {
  EXPECT_EQ(Grades("a.pgn", "[Result \"*\"]\n\n1. e4 *\n\nloser,fen\nw,$R\n"), "1p 5u");
  EXPECT_EQ(Grades("a.pgn", "[Result \"*\"]\n\n1. e4 *\n\n{\"id\":\"a\",\"moves\":\"e4\"}\n"),
            "1p 5u");
}

TEST(Fixtures, PgnHasLegalMovesAndTheBooksResultOnTime) {
  const char* games =
      "[Result \"1-0\"]\n[Termination \"Time forfeit\"]\n\n1. e4 1-0\n\n"
      "[Result \"*\"]\n\n1. e4 e5\n2. Ke3 *\n\n"
      "[FEN \"$R\"]\n[Result \"0-1\"]\n[Termination \"Time forfeit\"]\n\n0-1\n\n"
      "[Result \"1/2-1/2\"]\n[Termination \"Time forfeit\"]\n\n1. e4 1/2-1/2\n\n"
      "[Site \"https://lichess.org/abcdefgh\"]\n[Result \"1/2-1/2\"]\n"
      "[Termination \"Time forfeit\"]\n\n1. e4 1/2-1/2\n\n"
      "[FEN \"4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 b\"]\n[Result \"1-0\"]\n"
      "[Termination \"Time forfeit\"]\n\n1-0\n\n"
      "[FEN \"8/8\"]\n[Result \"*\"]\n\n*\n";
  EXPECT_EQ(Grades("games", games), "1p 9d 12d 17d 23p 29d 34u");
  EXPECT_EQ(Grades("games", games, {.rules = RuleBook::kLichess}), "1p 9d 12d 17d 23w 29p 34u");
  EXPECT_EQ(Grades("games", games, {.rules = RuleBook::kFide}), "1p 9d 12d 17d 23w 29d 34u");
  EXPECT_EQ(Grades("a.pgn", "[Result \"1-0\"]\n1. e4 e5 {White forfeits on time} 1-0"), "1d");
  EXPECT_EQ(Grades("a.pgn", "[Result \"0-1\"]\n1. e4 e5 {White forfeits on time} 0-1"), "1p");
  EXPECT_EQ(Grades("a.PGN.gz", "no game here"), "0u");
}

TEST(Junit, CountsEachGradeAndKeepsTextAsText) {
  const std::string path = ScratchFile("junit.xml", "");
  JunitWriter junit({path});
  junit.BeginSuite("<a&b>\x01.csv");
  junit.Add({Grade::kDisagreement, 1, "White", "\"no\""}, "]]>");
  junit.Add({Grade::kWarning, 2, "White"}, "");
  junit.BeginSuite("second");
  junit.Add({Grade::kUnreadable, 0, "file"}, "");
  ASSERT_TRUE(junit.Close().ok());
  const std::string xml = ReadTextFile(path).value();
  // The schema allows no `skipped` on the root, and no `file` or `line` on a case.
  for (const char* part :
       {R"(<testsuites name="flagfall check" tests="3" failures="1" errors="1">)",
        R"(name="&lt;a&amp;b&gt;?.csv" tests="2" failures="1" errors="0" skipped="1">)",
        R"(<testcase classname="&lt;a&amp;b&gt;?.csv" name="line 1: White">)",
        R"(<failure message="&quot;no&quot;">]]&gt;</failure>)",
        "skipped=\"0\">\n    <testcase classname=\"second\""}) {
    EXPECT_NE(xml.find(part), std::string::npos) << xml;
  }
}

TEST(Junit, KeepsManyCasesInTheirSuites) {
  const std::string path = ScratchFile("many.xml", "");
  JunitWriter junit({path});
  junit.BeginSuite("empty");
  junit.BeginSuite("long");
  for (int line = 1; line <= 20'000; ++line) junit.Add({Grade::kPassed, line, "White"}, "");
  junit.BeginSuite("last");
  ASSERT_TRUE(junit.Close().ok());
  const std::string xml = ReadTextFile(path).value();
  EXPECT_EQ(std::ranges::count(xml, '\n'), 20'009);
  EXPECT_NE(xml.find("</testsuite>\n  <testsuite name=\"long\" tests=\"20000\""), xml.npos);
  EXPECT_NE(xml.find("20000: White\"/>\n  </testsuite>\n  <testsuite name=\"last\""), xml.npos);
  EXPECT_TRUE(xml.ends_with("skipped=\"0\">\n  </testsuite>\n</testsuites>\n"));
}

}  // namespace
}  // namespace flagfall
