#include <gtest/gtest.h>

#include "adjudicator/rules/lichess/questions.h"
#include "tests/support/positions.h"

namespace flagfall {
namespace {

TEST(LichessQuestions, AreAnsweredAsOnLichessMistakesIncluded) {
  using enum Variant;
  // The questions that hold: a, the side not to move cannot win; b, the side to move cannot win;
  // c, the game is drawn at once.
  const struct {
    Variant variant;
    const char* fen;
    const char* holding;
  } cases[] = {
      {kStandard, "4k3/8/8/8/8/8/8/1N2K3 b", "abc"},
      {kStandard, "4k3/8/8/8/8/8/8/NN2K3 b", "b"},
      {kStandard, "q3k3/8/8/8/8/8/8/1N2K3 b", "a"},
      {kStandard, "r3k3/8/8/8/8/8/8/1N2K3 b", ""},
      {kChess960, "1b2k3/8/8/8/8/8/8/B1B1K3 b", "abc"},
      {kStandard, "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w", ""},
      // The look-ahead.
      {kStandard, "6Rk/8/7K/8/8/8/8/8 b", "ab"},
      {kStandard, "2kQ4/8/2K5/8/8/8/8/8 b", "ab"},
      {kStandard, "2kQ4/8/8/2K5/8/8/8/8 b", "b"},
      {kStandard, "7k/5Q1p/7P/8/8/8/1q4R1/K7 w", "a"},
      {kCrazyhouse, "8/5B1k/5B1p/6KP/8/8/8/8/N w", "a"},
      {kCrazyhouse, "8/5B1k/5B1p/6KP/8/8/8/8/q w", ""},
      {kKingOfTheHill, "4k3/8/8/8/8/8/8/4K3 w", ""},
      {kRacingKings, "k6K/8/8/8/8/8/8/8 w", "c"},
      {kThreeCheck, "4k3/8/8/8/8/8/8/4K3 w", "abc"},
      {kThreeCheck, "4k3/8/8/8/8/8/8/1N2K3 w", "a"},
      {kAtomic, "4k3/8/8/8/8/8/8/R3K3 w", "ac"},
      {kAtomic, "4k3/8/8/8/8/8/8/NN2K3 w", "ac"},
      {kAtomic, "4k3/8/8/8/8/8/8/NB2K3 w", "a"},
      {kAtomic, "2b1k3/8/8/8/8/8/8/2B1K3 w", "c"},
      {kAtomic, "4k3/8/8/p7/P7/8/8/4KB2 w", "c"},
      {kAtomic, "4k3/8/8/p7/P7/8/8/2B1K3 w", ""},
      {kAtomic, "4k3/8/8/pp6/PP6/8/8/4K3 w", ""},
      {kAntichess, "8/8/3n4/8/5N2/8/8/8 b", "a"},
      {kAntichess, "8/8/3n4/8/4N3/8/8/8 b", "b"},
      {kAntichess, "8/8/6b1/3p4/3P4/8/5B2/8 w", "c"},
      {kAntichess, "8/8/6b1/8/3P4/8/5B2/8 w", ""},
      {kHorde, "8/8/8/8/8/2Q5/8/k7 b", "a"},
      {kHorde, "8/p7/P7/P7/8/2q5/8/7k b", "abc"},
      {kHorde, "8/8/8/7k/7P/7P/8/8 b", ""},
      {kHorde, "7k/8/8/p7/Pp6/8/8/8 b - a3", "abc"},
      {kHorde, "r6k/8/8/8/p7/P7/8/r7 b", "a"},  // Not closed: the last man is attacked.
  };
  for (const auto& [variant, fen, holding] : cases) {
    const Position pos = Fen(fen, variant);
    EXPECT_EQ(std::string(LichessOpponentCannotWin(pos) ? "a" : "") +
                  (LichessMoverCannotWin(pos) ? "b" : "") +
                  (LichessDrawnByMaterial(pos) ? "c" : ""),
              holding)
        << fen;
  }
}

}  // namespace
}  // namespace flagfall
