#include "adjudicator/check/against.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "adjudicator/board/board.h"
#include "adjudicator/check/comparison.h"
#include "adjudicator/check/questions.h"
#include "adjudicator/formats/tables/position_file.h"
#include "adjudicator/rules/lichess/questions.h"
#include "tests/support/positions.h"

namespace flagfall {
namespace {

std::vector<Difference> DifferencesOf(Variant variant, RuleBook book,
                                      const std::function<bool(const Position&, Color)>& draws) {
  const auto subject = [&](std::span<const Question> questions) {
    std::vector<Reply> replies;
    for (const auto& [pos, side] : questions) {
      replies.push_back(draws(pos, side) ? Reply::kUnwinnable : Reply::kWinnable);
    }
    return replies;
  };
  return Compare(GenerateQuestions({&variant, 1}, 1), subject, book).value().differences;
}

bool LichessDraws(const Position& pos, Color side) {
  return side == pos.turn ? LichessMoverCannotWin(pos) : LichessOpponentCannotWin(pos);
}

TEST(Questions, AreSeededValidAndAsManyAsAsked) {
  const auto text = [](uint64_t seed, size_t count) {
    std::string lines;
    const std::array variants = {Variant::kAtomic, Variant::kCrazyhouse, Variant::kChess960};
    for (const auto& [pos, side] : GenerateQuestions(variants, seed, count)) {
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
  const auto differences = DifferencesOf(
      Variant::kThreeCheck, RuleBook::kFide,
      [](auto& pos, Color side) { return !(pos.Men(side) & ~pos.Men(kKing) & ~pos.Men(kKnight)); });
  ASSERT_EQ(std::ranges::count(differences, Difference::kFalseDraw, &Difference::type), 1);
  EXPECT_EQ(differences[0].kind, "a knight against nothing");
  EXPECT_GT(differences[0].count, 20);
  EXPECT_EQ(differences[0].smallest.decision.analysis.line().size(), 1U);
}

TEST(Comparison, ASmallBugDoesNotHideALargerOne) {
  const auto draws = [](const Position& pos, Color side) {
    const Bitboard men = pos.Occupied() & ~pos.Men(kKing);
    const bool two_knights = men == pos.Men(side, kKnight) && Count(men) == 2;
    const bool locked = men == pos.Men(kPawn) && Count(men) >= 6 &&
                        Forward(kWhite, pos.Men(kWhite, kPawn)) == pos.Men(kBlack, kPawn);
    return two_knights || locked;
  };
  std::string kinds;
  for (const Difference& difference : DifferencesOf(Variant::kStandard, RuleBook::kFide, draws)) {
    if (difference.type == Difference::kFalseDraw) kinds += difference.kind + ";";
  }
  EXPECT_EQ(kinds, "two knights against nothing;three pawns against three pawns;");
}

TEST(Comparison, FindsLichessOwnFalseDrawsInHorde) {
  std::string kinds;
  for (const Difference& difference :
       DifferencesOf(Variant::kHorde, RuleBook::kFide, LichessDraws)) {
    if (difference.type == Difference::kFalseDraw) kinds += difference.kind + ";";
  }
  EXPECT_NE(kinds.find("bishops and a knight against nothing;"), std::string::npos) << kinds;
  EXPECT_NE(kinds.find("with en passant;"), std::string::npos) << kinds;
}

TEST(Comparison, UnderLichessRulesAMissingLookAheadIsTheOneDifference) {
  EXPECT_TRUE(DifferencesOf(Variant::kStandard, RuleBook::kLichess, LichessDraws).empty());
  const auto differences =
      DifferencesOf(Variant::kStandard, RuleBook::kLichess, LichessTableDeniesWin);
  ASSERT_EQ(differences.size(), 1U);
  EXPECT_EQ(differences[0].type, Difference::kMissedDraw);
  EXPECT_EQ(differences[0].kind, "look_ahead");
}

absl::StatusOr<AgainstReport> AskShell(const std::string& command,
                                       RuleBook book = RuleBook::kFide) {
  return CheckAgainst({command, book, {Variant::kThreeCheck}, 1, 60, std::chrono::minutes(1)});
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
