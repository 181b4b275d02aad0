#include <gtest/gtest.h>

#include <sstream>

#include "adjudicator/board/board.h"
#include "adjudicator/notation/moves.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

int OccurrencesAfter(const Position& start, const std::string& moves) {
  std::vector<Position> game = {start};
  std::istringstream words(moves);
  for (std::string word; words >> word;) {
    game.push_back(Played(game.back(), ParseMove(game.back(), word).value()));
  }
  return Occurrences(game);
}

TEST(Endings, EachVariantEndsInItsOwnWays) {
  using enum Variant;
  const struct {
    Variant variant;
    const char* fen;
    Ending ending;
  } cases[] = {
      {kStandard, "R6k/8/6K1/8/8/8/8/8 b", {Ending::kCheckmate, kWhite}},
      {kStandard, "7k/5Q2/6K1/8/8/8/8/8 b", {Ending::kStalemate}},
      {kStandard, "7k/8/6K1/8/8/8/8/8 b - - 200 300", {}},
      {kKingOfTheHill, "8/8/8/3k4/8/8/8/K7 w", {Ending::kVariantWin, kBlack}},
      {kKingOfTheHill, "R6k/6pp/8/8/4K3/8/8/8 b", {Ending::kCheckmate, kWhite}},
      {kThreeCheck, "R6k/8/8/8/8/8/8/K7 b - - 0 9 +3+0", {Ending::kVariantWin, kWhite}},
      {kThreeCheck, "R6k/8/6K1/8/8/8/8/8 b - - 0 9 +3+0", {Ending::kCheckmate, kWhite}},
      {kAntichess, "8/8/8/8/8/8/8/K7 b", {Ending::kVariantWin, kBlack}},
      {kAntichess, "8/8/8/p7/P7/8/8/7k w", {Ending::kVariantWin, kWhite}},
      {kAtomic, "8/8/8/8/8/8/8/K7 b", {Ending::kVariantWin, kWhite}},
      {kAtomic, "7k/6Q1/8/8/8/8/8/K7 b", {Ending::kCheckmate, kWhite}},
      {kAtomic, "7k/6QK/8/8/8/8/8/8 b", {}},
      {kHorde, "7k/8/8/8/8/8/8/8 w", {Ending::kVariantWin, kBlack}},
      {kHorde, "7k/8/8/p7/P7/8/8/8 w", {Ending::kStalemate}},
      {kHorde, "7k/6Q1/5P2/8/8/8/8/8 b", {Ending::kCheckmate, kWhite}},
      {kRacingKings, "K7/8/7k/8/8/8/8/8 b", {Ending::kVariantWin, kWhite}},
      {kRacingKings, "K7/7k/8/8/8/8/8/8 b", {}},
      {kRacingKings, "KR6/7k/8/8/8/8/8/8 b", {Ending::kVariantWin, kWhite}},
      {kRacingKings, "K7/7k/8/8/8/8/8/8 w", {Ending::kVariantWin, kWhite}},
      {kRacingKings, "K6k/8/8/8/8/8/8/8 w", {Ending::kVariantDraw}},
      {kRacingKings, "7k/K7/8/8/8/8/8/8 w", {Ending::kVariantWin, kBlack}},
      {kCrazyhouse, "R6k/8/6K1/8/8/8/8/8/n b", {}},
      {kCrazyhouse, "R6k/8/6K1/8/8/8/8/8/p b", {Ending::kCheckmate, kWhite}},
      {kCrazyhouse, "7k/5Q2/6K1/8/8/8/8/8/p b", {}},
  };
  for (const auto& [variant, fen, expected] : cases) {
    const Position pos = Fen(fen, variant);
    const Ending ending = EndingOf(pos);
    EXPECT_EQ(ending.kind, expected.kind) << fen;
    EXPECT_EQ(ending.IsWonBy(kWhite), expected.IsWonBy(kWhite)) << fen;
    EXPECT_EQ(LegalMoves(pos).empty(), expected.IsOver()) << fen;
  }
}

TEST(Repetition, CountsTheSameMenWithTheSameSideToMove) {
  const Position& start = StartPosition(Variant::kStandard);
  EXPECT_EQ(OccurrencesAfter(start, ""), 1);
  EXPECT_EQ(OccurrencesAfter(start, "Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Nb1 Nb8"), 3);
  EXPECT_EQ(OccurrencesAfter(Fen("k7/8/8/8/8/8/8/K7 w"), "Kb1 Kb8 Kb2 Ka8 Ka1"), 1);
}

TEST(Repetition, TellsLostRightsApart) {
  EXPECT_EQ(OccurrencesAfter(Fen("k7/8/8/8/8/8/8/4K2R w K"), "Rh2 Kb8 Rh1 Ka8"), 1);
  EXPECT_EQ(OccurrencesAfter(Fen("7k/8/8/1pP5/8/8/8/K7 w - b6"), "Kb1 Kg8 Ka1 Kh8"), 1);
}

TEST(Repetition, IgnoresAnEnPassantCaptureThatIsIllegal) {
  const Position pinned = Fen("7k/8/8/KpP4r/8/8/8/8 w - b6");
  EXPECT_EQ(LegalEnPassant(pinned), kNoSquare);
  EXPECT_EQ(OccurrencesAfter(pinned, "Ka6 Kg8 Ka5 Kh8"), 2);
}

TEST(Repetition, TellsCheckCountsAndPocketsApart) {
  const char* checking = "Rb8+ Kh7 Rb1 Kh8";
  EXPECT_EQ(OccurrencesAfter(Fen("7k/8/8/8/8/8/8/KR6 w"), checking), 2);
  EXPECT_EQ(OccurrencesAfter(Fen("7k/8/8/8/8/8/8/KR6 w", Variant::kThreeCheck), checking), 1);
  EXPECT_EQ(OccurrencesAfter(Fen("7k/8/8/8/8/8/8/K7/N w", Variant::kCrazyhouse),
                             "N@g8 Kxg8 Kb1 Kh7 Ka1 Kh8"),
            1);
}

TEST(ColorSwap, KeepsTheGameAndUndoesItself) {
  for (Variant variant : kVariants) {
    if (variant == Variant::kHorde || variant == Variant::kRacingKings) continue;
    for (const Position& pos : AssortedPositions(variant, 300)) {
      const Position swapped = WithColorsSwapped(pos);
      ASSERT_EQ(Perft(swapped, 2), Perft(pos, 2)) << WriteFen(pos);
      ASSERT_TRUE(WithColorsSwapped(swapped) == pos) << WriteFen(pos);
    }
  }
}

}  // namespace
}  // namespace flagfall
