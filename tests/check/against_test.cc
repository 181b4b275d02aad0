#include "adjudicator/check/against.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "adjudicator/board/board.h"
#include "adjudicator/check/comparison.h"
#include "adjudicator/check/fixtures.h"
#include "adjudicator/check/questions.h"
#include "adjudicator/formats/tables/position_file.h"
#include "adjudicator/rules/lichess/questions.h"
#include "tests/check/scratch_file.h"
#include "tests/check/subjects.h"
#include "tests/support/positions.h"

namespace flagfall {
namespace {

bool LichessDraws(const Position& pos, Color side) {
  return side == pos.turn ? LichessMoverCannotWin(pos) : LichessOpponentCannotWin(pos);
}

TEST(Questions, AreSeededValidAndAsManyAsAsked) {
  const auto text = [](uint64_t seed, size_t count) {
    std::string lines;
    const std::vector variants = {Variant::kAtomic, Variant::kCrazyhouse, Variant::kChess960};
    for (const auto& [pos, side, both_sides] : GenerateQuestions({variants, seed, count})) {
      EXPECT_EQ(Fen(WriteFen(pos), pos.variant).Occupied(), pos.Occupied());
      EXPECT_FALSE(EndingOf(pos).IsOver());
      lines += WriteQuestion(pos, side) + '\n';
    }
    return lines;
  };
  const std::string few = text(1, 50);
  EXPECT_EQ(std::ranges::count(few, '\n'), 50);
  EXPECT_EQ(few, text(1, 50));
  EXPECT_NE(few, text(2, 50));
  EXPECT_EQ(std::ranges::count(text(1, 4000), '\n'), 4000);
}

TEST(Comparison, ShrinksAFalseDrawToAWinInOne) {
  const auto draws = [](const Position& pos, Color side) {
    return !(pos.Men(side) & ~pos.Men(kKing) & ~pos.Men(kKnight));
  };
  const Comparison comparison = CompareRule(draws, {{Variant::kThreeCheck}});
  ASSERT_EQ(KindsOf(comparison, Difference::kFalseDraw), "false draw (a knight against nothing);");
  EXPECT_GT(comparison.kinds[0].count, 20);
  EXPECT_EQ(comparison.kinds[0].smallest.evidence.sides.at(0).line.size(), 1U);
}

TEST(Comparison, ASmallBugDoesNotHideALargerOne) {
  const auto draws = [](const Position& pos, Color side) {
    const Bitboard men = pos.Occupied() & ~pos.Men(kKing);
    const bool two_knights = men == pos.Men(side, kKnight) && Count(men) == 2;
    const bool locked = men == pos.Men(kPawn) && Count(men) >= 6 &&
                        Forward(kWhite, pos.Men(kWhite, kPawn)) == pos.Men(kBlack, kPawn);
    return two_knights || locked;
  };
  EXPECT_EQ(
      KindsOf(CompareRule(draws, {{Variant::kStandard}}), Difference::kFalseDraw),
      "false draw (two knights against nothing);false draw (three pawns against three pawns);");
}

TEST(Comparison, FindsLichessOwnFalseDrawsInHorde) {
  const std::string kinds =
      KindsOf(CompareRule(LichessDraws, {{Variant::kHorde}}), Difference::kFalseDraw);
  EXPECT_NE(kinds.find("bishops and a knight against nothing)"), std::string::npos) << kinds;
  EXPECT_NE(kinds.find("with en passant)"), std::string::npos) << kinds;
}

TEST(Comparison, UnderTheExactLichessBookWallsAreDrawn) {
  const Comparison comparison =
      CompareRule(LichessDraws, {{Variant::kThreeCheck}}, RuleBook::kLichessExact);
  EXPECT_EQ(KindsOf(comparison, Difference::kFalseDraw), "");
  EXPECT_NE(KindsOf(comparison, Difference::kMissedDraw).find("blockade"), std::string::npos);
}

TEST(Comparison, UnderLichessRulesAMissingLookAheadIsTheOneDifference) {
  const QuestionOptions standard = {{Variant::kStandard}};
  EXPECT_TRUE(CompareRule(LichessDraws, standard, RuleBook::kLichess).kinds.empty());
  const Comparison comparison = CompareRule(LichessTableDeniesWin, standard, RuleBook::kLichess);
  ASSERT_EQ(comparison.kinds.size(), 1U);
  EXPECT_EQ(comparison.kinds[0].smallest.Name(), "missed draw (look_ahead)");
}

TEST(Comparison, OfBothSidesFindsOnlyMistakesAboutDeadPositions) {
  const QuestionOptions dead = {.variants = {Variant::kStandard}, .both_sides = true};
  const auto lone_minor_draws = [](const Position& pos, Color side) {
    const Bitboard pieces = pos.Men(side) & ~pos.Men(kKing);
    return !Several(pieces) && !(pieces & ~pos.Men(kKnight) & ~pos.Men(kBishop));
  };
  const Comparison comparison = CompareRule(lone_minor_draws, dead);
  const std::string false_draws = KindsOf(comparison, Difference::kFalseDraw);
  EXPECT_NE(false_draws.find("(a knight against a knight)"), std::string::npos) << false_draws;
  // Against a rook it is wrong for one side, but right that the game goes on.
  EXPECT_EQ(false_draws.find("rook"), std::string::npos) << false_draws;
  EXPECT_NE(KindsOf(comparison, Difference::kMissedDraw).find("blockade"), std::string::npos);
  for (const DifferenceKind& kind : comparison.kinds) {
    if (kind.smallest.type != Difference::kMissedDraw) continue;
    EXPECT_EQ(kind.smallest.evidence.sides.at(1).verdict, Verdict::kUnwinnable);
  }
}

AgainstOptions ShellOptions(const std::string& command, RuleBook book = RuleBook::kFide) {
  return {command, book, {{Variant::kThreeCheck}, 1, 60}, std::chrono::minutes(1)};
}

absl::StatusOr<AgainstReport> AskShell(const std::string& command,
                                       RuleBook book = RuleBook::kFide) {
  return Against(ShellOptions(command, book)).Finish();
}

TEST(Against, PutsTheRowsOfAFileToTheChild) {
  const std::string path = ScratchFile("rows.csv",
                                       "standard,4k3/8/8/8/8/8/8/R3K3 w,white,winnable\n"
                                       "standard,4k3/8/8/8/8/8/8/R3K3 w,black,unwinnable\n"
                                       "standard,4k3/8/8/8/8/8/8/R3K3 w,white,unwinnable\n"
                                       "standard,R3k3/8/4K3/8/8/8/8/8 b,white,winnable\n");
  const auto grades = [&](const std::string& answer, bool both_sides) {
    AgainstOptions options = ShellOptions("while read -r question; do echo " + answer + "; done");
    options.questions.both_sides = both_sides;
    Against against(options);
    std::string text;
    CheckFile(path, {.against = &against}, [&](const Outcome& outcome) {
      if (!outcome.name.ends_with("the child")) return;
      absl::StrAppend(&text, outcome.line, std::string(1, "pwdu"[static_cast<int>(outcome.grade)]));
    });
    return text;
  };
  // The third row is wrong, which is not the child's fault. In the fourth the game is over.
  EXPECT_EQ(grades("winnable", false), "1p2w3p");
  EXPECT_EQ(grades("unwinnable", false), "1d2p3p");
  EXPECT_EQ(grades("alive", true), "1p2p3p");
  EXPECT_EQ(grades("dead", true), "1d2d3d");
  EXPECT_EQ(grades("skip", false), "");
}

TEST(Against, AMissedDrawWarnsUnlessTheBookMustBeMatched) {
  const std::string never_draws = R"(while read -r question; do printf 'winnable\r\n'; done)";
  const AgainstReport report = AskShell(never_draws).value();
  EXPECT_EQ(std::ranges::max(report.outcomes, {}, &Outcome::grade).grade, Grade::kWarning);
  EXPECT_EQ(ParsePositionFile(report.fixtures).fixtures.size(), report.outcomes.size());
  EXPECT_EQ(AskShell(never_draws, RuleBook::kLichess).value().outcomes.at(0).grade,
            Grade::kDisagreement);
}

TEST(Against, AFaultyChildGetsAnErrorThatNamesTheCause) {
  const struct {
    const char* command;
    const char* cause;
  } cases[] = {
      {"exit 3", "exited with status 3 without an answer\n  The question was: threeCheck\t"},
      {"kill -KILL $$", "was killed"},
      {"echo maybe; cat >/dev/null", "answered \"maybe\""},
      {"cat /dev/zero", "not winnable, unwinnable or skip"},
      {"yes winnable", "when no answer was due"},
      {"while read -r question; do echo skip; done", "skipped every question"},
      {"while read -r question; do echo winnable; done; exit 4", "status 4 after its last answer"},
  };
  for (const auto& [command, cause] : cases) {
    const std::string message(AskShell(command).status().message());
    EXPECT_NE(message.find(cause), std::string::npos) << command << ": " << message;
  }
}

TEST(Against, AHangIsReportedWithItsPosition) {
  Child child("sleep 600", std::chrono::milliseconds(50));
  const Question question = {Fen("4k3/8/8/8/8/8/8/4K3 w")};
  const absl::Status status = child.Ask({&question, 1}).status();
  EXPECT_TRUE(absl::IsDeadlineExceeded(status));
  EXPECT_NE(status.message().find("4k3/8/8/8/8/8/8/4K3 w"), std::string::npos);
}

}  // namespace
}  // namespace flagfall
