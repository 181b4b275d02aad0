#include "adjudicator/verifier/rules.h"

#include <gtest/gtest.h>

#include "absl/container/flat_hash_set.h"
#include "adjudicator/board/board.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/verifier/fen.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"
#include "tests/verifier/bridge.h"

namespace flagfall {
namespace {

absl::StatusOr<verifier::Setup> ReadByChecker(const std::string& fen, const std::string& variant) {
  return verifier::ReadFen(fen, *verifier::ReadVariant(variant));
}

TEST(CheckerRules, CountTheKnownNumbersOfMoves) {
  const auto perft = [](const char* fen, int depth) {
    return CheckerPerft(ReadByChecker(fen, "standard")->pos, depth);
  };
  EXPECT_EQ(perft("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 3), 8902);
  EXPECT_EQ(perft("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 2), 2039);
  EXPECT_EQ(perft("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 4), 43238);
}

TEST(CheckerRules, AgreeWithTheBoardOnMovesClocksAndWins) {
  using Successors = absl::flat_hash_set<std::pair<verifier::Position, bool>>;
  for (Variant variant : kVariants) {
    for (Position pos : AssortedPositions(variant, 1000)) {
      pos.en_passant = LegalEnPassant(pos);
      const auto setup = ReadByChecker(WriteFen(pos), VariantKey(variant));
      ASSERT_TRUE(setup.ok() && setup->pos == ForChecker(pos)) << WriteFen(pos);
      Successors expected, found;
      for (Move move : LegalMoves(pos)) {
        const Position next = Played(pos, move);
        expected.insert({ForChecker(next), HasMoveLimit(variant) && next.halfmove_clock == 0});
      }
      for (verifier::Move move : verifier::LegalMoves(setup->pos)) {
        found.insert({verifier::Play(setup->pos, move),
                      HasMoveLimit(variant) && verifier::ResetsClock(setup->pos, move)});
      }
      ASSERT_TRUE(found == expected) << VariantKey(variant) << " " << WriteFen(pos);
      for (Color color : kColors) {
        ASSERT_EQ(verifier::HasWon(setup->pos, verifier::kColors[color]),
                  EndingOf(pos).IsWonBy(color))
            << VariantKey(variant) << " " << WriteFen(pos);
      }
    }
  }
}

TEST(CheckerFen, RefusesWhatItWouldHaveToGuess) {
  for (const char* fen : {
           "",
           "k7/8/8/8/8/8/8/K7 w",
           "k7/8/8/8/8/8/K7 w - -",
           "k7/8/8/8/8/8/8/K8 w - -",
           "k7/8/8/8/8/8/8/K7Q w - -",
           "k7/8/8/8/8/8/8/K7/Q w - -",
           "k7/8/8/8/8/8/8/8 w - -",
           "k7/8/8/8/8/8/8/KP6 w - -",
           "k7/8/8/8/8/8/8/K7 x - -",
           "k7/8/8/8/8/8/8/K7 w K -",
           "k7/8/8/8/8/8/8/K7 w - e6",
           "k7/8/8/3Pp3/8/8/8/K7 w - e3",
           "k7/8/8/8/8/8/8/K7 w - - -1 1",
           "k7/8/8/8/8/8/8/K7 w - - 0 1 +0+0",
       }) {
    EXPECT_FALSE(ReadByChecker(fen, "standard").ok()) << fen;
  }
  EXPECT_FALSE(ReadByChecker("k7/8/8/8/8/8/8/K7 w - - 0 1 +4+0", "threeCheck").ok());
  EXPECT_FALSE(ReadByChecker("k7/8/8/8/8/8/8/K7/k w - -", "crazyhouse").ok());
}

}  // namespace
}  // namespace flagfall
