#include <gtest/gtest.h>

#include "adjudicator/board/board.h"
#include "adjudicator/board/setup.h"
#include "adjudicator/formats/containers/read_file.h"
#include "adjudicator/formats/pgn/pgn_record.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/material/horde/patterns.h"
#include "adjudicator/material/horde/positions.h"
#include "adjudicator/material/horde/table.h"
#include "adjudicator/material/material.h"
#include "adjudicator/rules/lichess/horde_table.h"
#include "adjudicator/rules/lichess/questions.h"
#include "tests/support/positions.h"

namespace flagfall {
namespace {

bool EndsInMate(Position pos, std::span<const Move> line) {
  if (FindSetupFault(pos) != SetupFault::kNone) return false;
  for (Move move : line) {
    if (!IsLegal(pos, move)) return false;
    Play(pos, move);
  }
  return EndingOf(pos).IsWonBy(kWhite);
}

TEST(HordeTable, DiffersFromLichessOnlyInKnightAndLikeBishopsAgainstABareKing) {
  RandomPlacer random(1);
  std::vector<std::string> differences;
  const std::vector<Army> blacks = ArmiesUpTo(5);
  for (const Army& white : ArmiesUpTo(4)) {
    for (const Army& black : blacks) {
      Position pos = {.variant = Variant::kHorde};
      random.Place(pos, kBlack, kKing);
      random.Place(pos, kWhite, white);
      random.Place(pos, kBlack, black);
      if (HordeCanMate(pos) == LichessHordeLacksMaterial(pos)) {
        differences.push_back(white.Letters() + " v K" + black.Letters());
      }
    }
  }
  EXPECT_EQ(differences, (std::vector<std::string>{"LLN v K", "DDN v K", "LLLN v K", "DDDN v K"}));
}

TEST(HordeTable, AGameFromTheStartProvesLichessWrongThere) {
  const std::string text = ReadTextFile("tests/material/knight_and_two_bishops.pgn").value();
  PgnGame pgn;
  ASSERT_TRUE(PgnReader(text).Next(pgn));
  const ReplayedGame game = Replay(RecordOf(pgn));
  ASSERT_TRUE(game.status.ok()) << game.status;
  EXPECT_EQ(game.positions.front(), StartPosition(Variant::kHorde));
  EXPECT_TRUE(EndingOf(game.positions.back()).IsWonBy(kWhite));
  const Position& at_flag = game.positions[game.positions.size() - 3];
  EXPECT_TRUE(LichessOpponentCannotWin(at_flag));
  EXPECT_EQ(InsufficientMaterial(at_flag, kWhite), MaterialRule::kNone);
}

TEST(HordeTable, AgreesWithAPlainSearchOfThePatternsEachOfWhichCanBePlayed) {
  const std::vector<HordePattern> patterns = DeriveHordePatterns({.bishops_per_shade = 2});
  for (const HordePattern& pattern : patterns) {
    EXPECT_TRUE(EndsInMate(pattern.start, pattern.line)) << WriteFen(pattern.mate);
  }
  RandomPlacer random(2);
  for (int round = 0; round < 20'000; ++round) {
    const Army white = random.AnyArmy(random.OneIn(8) ? 12 : random.Below(4));
    const Army black = random.AnyArmy(random.Below(random.OneIn(8) ? 20 : 5));
    const bool formed = std::ranges::any_of(patterns, [&](const HordePattern& pattern) {
      return white.CanForm(pattern.white) && black.CanForm(pattern.black);
    });
    ASSERT_EQ(HordeCanMate(white, black), formed) << white.Letters() << " v " << black.Letters();
    const std::optional<Position> mate = HordeMatingPattern(white, black);
    ASSERT_EQ(mate.has_value(), formed);
    if (!mate) continue;
    ASSERT_TRUE(EndsInMate(*mate, {}));
    ASSERT_TRUE(white.CanForm(Army::Of(*mate, kWhite)) && black.CanForm(Army::Of(*mate, kBlack)));
  }
}

TEST(HordeTable, ShowsThePatternThatNeedsFewestPromotions) {
  const Position mate = HordeMatingPattern(Army::Spelt("NNP"), Army::Spelt("N")).value();
  EXPECT_EQ(Army::Of(mate, kWhite).Letters(), "NN");
  EXPECT_FALSE(HordeMatingPattern(StartPosition(Variant::kHorde), kBlack));
  EXPECT_FALSE(HordeMatingPattern(StartPosition(Variant::kStandard), kWhite));
}

TEST(HordeExamples, AreValidAndWinnableExactlyWhenTheMaterialSuffices) {
  HordeExampleMaker maker(3);
  int winnable = 0;
  const auto examine = [&](const HordeExample& example) {
    winnable += !example.line.empty();
    ASSERT_EQ(FindSetupFault(example.pos), SetupFault::kNone);
    ASSERT_EQ(EndsInMate(example.pos, example.line), HordeCanMate(example.pos))
        << WriteFen(example.pos);
  };
  for (int round = 0; round < 4000; ++round) examine(maker.Any());
  EXPECT_NEAR(winnable, 2000, 150);
  for (const HordeClass& material : HordeBoundaryClasses()) examine(maker.Of(material));
}

TEST(HordeExamples, DependOnTheSeedAlone) {
  EXPECT_EQ(HordeExampleMaker(7).Any().pos, HordeExampleMaker(7).Any().pos);
  EXPECT_NE(HordeExampleMaker(7).Any().pos, HordeExampleMaker(8).Any().pos);
}

TEST(Army, ABishopOfAnyShadeHasEachReadingButMirrorImages) {
  const auto readings = [](std::string_view text) {
    std::string letters;
    for (const Army& army : ParseArmies(text).value_or(std::vector<Army>())) {
      letters += army.Letters() + ";";
    }
    return letters;
  };
  EXPECT_EQ(readings("b+n"), "LN;");
  EXPECT_EQ(readings("BB"), "LL;LD;");
  EXPECT_EQ(readings("DB"), "LD;DD;");
  EXPECT_EQ(readings("KQ"), "");
  EXPECT_EQ(DescribeArmy(Army::Spelt("NRDD")), "a rook, two dark-squared bishops and a knight");
}

}  // namespace
}  // namespace flagfall
