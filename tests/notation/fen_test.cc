#include "adjudicator/notation/fen.h"

#include <gtest/gtest.h>

#include "adjudicator/board/board.h"
#include "adjudicator/notation/diagram.h"
#include "adjudicator/notation/names.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

using enum Variant;

struct FenCase {
  Variant variant;
  std::string fen;
  std::string expected;
};

TEST(Fen, RoundTripsInEveryVariant) {
  for (Variant variant : kVariants) {
    for (Position pos : AssortedPositions(variant, 2000)) {
      const std::string fen = WriteFen(pos);
      pos.en_passant = LegalEnPassant(pos);
      ASSERT_TRUE(Fen(fen, variant) == pos) << VariantKey(variant) << ' ' << fen;
    }
  }
}

TEST(Fen, IsWrittenAsLichessWritesIt) {
  const FenCase cases[] = {
      {kStandard, "", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"},
      {kAntichess, "", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"},
      {kRacingKings, "", "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1"},
      {kStandard, " k7/8/8/8/8/8/8/K7\r\n", "k7/8/8/8/8/8/8/K7 w - - 0 1"},
      {kStandard, "k7/8/8/8/8/8/8/K7 b KQkq e3 149 0", "k7/8/8/8/8/8/8/K7 b - - 149 1"},
      {kStandard, "k7/8/8/8/8/8/8/K7 b - - 99999999999999999999 7",
       "k7/8/8/8/8/8/8/K7 b - - 50000 7"},
      {kStandard, "7k/8/8/1pP5/8/8/8/K7 w - b6", "7k/8/8/1pP5/8/8/8/K7 w - b6 0 1"},
      {kStandard, "7k/1n6/8/1pP5/8/8/8/K7 w - b6", "7k/1n6/8/1pP5/8/8/8/K7 w - - 0 1"},
      {kChess960, "rk5r/8/8/8/8/8/8/RK3R1R w FAha", "rk5r/8/8/8/8/8/8/RK3R1R w FQkq - 0 1"},
      {kChess960, "k7/8/8/8/8/8/8/4K1RR w GH", "k7/8/8/8/8/8/8/4K1RR w KG - 0 1"},
      {kCrazyhouse, "k7/8/8/8/8/8/8/6KR~/ w K", "k7/8/8/8/8/8/8/6KR~/ w K - 0 1"},
      {kThreeCheck, "k7/8/8/8/8/8/8/K7 w - - 2+1 4 9", "k7/8/8/8/8/8/8/K7 w - - 4 9 +1+2"},
      {kThreeCheck, "k7/8/8/8/8/8/8/K7 w - - 4 9 +1+2", "k7/8/8/8/8/8/8/K7 w - - 4 9 +1+2"},
      {kCrazyhouse, "k7/8/8/8/8/8/8/KQ~6[qNpP] w", "k7/8/8/8/8/8/8/KQ~6/PNpq w - - 0 1"},
      {kCrazyhouse, "k7/8/8/8/8/8/8/K7[] w", "k7/8/8/8/8/8/8/K7/ w - - 0 1"},
      {kHorde, "k7/8/8/8/8/8/8/P7 b", "k7/8/8/8/8/8/8/P7 b - - 0 1"},
  };
  for (const auto& [variant, fen, expected] : cases)
    EXPECT_EQ(WriteFen(Fen(fen, variant)), expected);
}

TEST(Fen, ErrorsNameTheCause) {
  const FenCase cases[] = {
      {kStandard, "k7/8/8/8/8/8/K7 w", "needs 8 ranks but has 7"},
      {kStandard, "k7/8/8/8/8/8/7/K7 w", "rank 2 has 7 squares"},
      {kStandard, "k7/8/8/8/8/8/8p/K7 w", "rank 2 has more than 8"},
      {kStandard, "k7/8/8/8/8/8/x7/K7 w", "\"x\", which is not a piece"},
      {kStandard, "k7/8/8/8/8/8/\x1b/K7 w", "\"\\x1b\""},
      {kStandard, "k7/8/8/8/8/8/8/K7 white", "side to move"},
      {kStandard, "k7/8/8/8/8/8/8/K7 w X", "castling rights"},
      {kStandard, "k7/8/8/8/8/8/8/K7 w - e9", "en passant"},
      {kStandard, "k7/8/8/8/8/8/8/K7 w - - -1", "half-move clock"},
      {kStandard, "k7/8/8/8/8/8/8/K7 w - - 0 1x", "move number"},
      {kStandard, "k7/8/8/8/8/8/8/K7 w - - 0 1 2", "follows the last field"},
      {kStandard, "k7/8/8/8/8/8/8/K7[Q] w", "only Crazyhouse"},
      {kStandard, "k7/8/8/8/8/8/8/8 w", "White has 0"},
      {kStandard, "k7/8/8/8/8/8/8/KP6 w", "a pawn cannot stand on b1"},
      {kStandard, "k7/8/8/8/8/8/R7/K7 w", "Black is in check"},
      {kStandard, "kK6/8/8/8/8/8/8/8 b", "White is in check"},
      {kThreeCheck, "k7/8/8/8/8/8/8/K7 w - - 0 1 +4+0", "check counts"},
      {kCrazyhouse, "k7/8/8/8/8/8/8/K7[K] w", "a pocket cannot hold"},
      {kCrazyhouse, "k7/8/8/8/8/8/8/K7/" + std::string(300, 'P'), "the pockets hold more"},
      {kHorde, "k7/8/8/8/8/8/8/K7 w", "no white king"},
      {kHorde, "k7/8/8/8/8/8/8/Pp6 w", "a pawn cannot stand on b1"},
      {kRacingKings, "8/k7/8/8/8/8/P7/K7 w", "no pawns"},
  };
  for (const auto& [variant, fen, expected] : cases) {
    const std::string message(ParseFen(fen, variant).status().message());
    EXPECT_NE(message.find(expected), std::string::npos) << fen << ": " << message;
  }
}

TEST(Fen, SizesASmallBoardOnlyOnRequest) {
  const char* fen = "Kbk/1pp/1P1/3/3/3/3/2R w - - 0 1";
  EXPECT_FALSE(ParseFen(fen, kStandard).ok());
  EXPECT_FALSE(ParseFen(fen, kAtomic, BoardSize::kFromFen).ok());
  EXPECT_FALSE(ParseFen("k2/4/K2 w", kStandard, BoardSize::kFromFen).ok());
  EXPECT_EQ(WriteFen(Fen(fen, kStandard, BoardSize::kFromFen)), fen);
}

TEST(Names, VariantsAreKnownByKeyTitleAndNickname) {
  for (Variant variant : kVariants) {
    EXPECT_EQ(ParseVariant(VariantKey(variant)).value(), variant);
    EXPECT_EQ(ParseVariant(VariantTitle(variant)).value(), variant);
  }
  EXPECT_EQ(ParseVariant("3 check").value(), kThreeCheck);
  EXPECT_EQ(ParseVariant("").value(), kStandard);
  EXPECT_FALSE(ParseVariant("standard|chess").ok());
}

TEST(Diagram, ShowsTheFirstMarkOfEachSquare) {
  const DiagramMark marks[] = {{Bit(kA1), '[', ']'}, {Bit(kA1) | Bit(kB1), '(', ')'}};
  EXPECT_EQ(DrawBoard(Fen("2k/K2 w", kStandard, BoardSize::kFromFen), marks, 0),
            "2  .  .  k\n"
            "1 [K](.) .\n"
            "   a  b  c\n");
}

}  // namespace
}  // namespace flagfall
