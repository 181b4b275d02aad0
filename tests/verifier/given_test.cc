#include "adjudicator/verifier/given.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "adjudicator/board/board.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/prover.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

// A FEN with a few characters or fields changed, in the ways in which people and programs differ.
std::string Respelt(Dice& dice, std::string fen) {
  const std::vector<std::string> parts = {"",
                                          "",
                                          " ",
                                          "\t",
                                          "\r\n",
                                          "\v",
                                          "~",
                                          "[]",
                                          "[-]",
                                          "[Nq]",
                                          "/",
                                          "/-",
                                          "/P",
                                          "K",
                                          "Qk",
                                          "HAha",
                                          "BCFG",
                                          "W",
                                          "B",
                                          "-",
                                          "e3",
                                          "d6",
                                          "1",
                                          "0",
                                          " 7",
                                          " 2+3",
                                          " 0+1",
                                          " +1+0",
                                          "99999999999999999999999"};
  for (int changes = dice.Between(1, 3); changes > 0; --changes) {
    const size_t place =
        dice.OneIn(2) ? fen.find(' ', dice.Below(fen.size() + 1)) : dice.Below(fen.size() + 1);
    const size_t length = dice.OneIn(8) ? fen.size() : dice.Below(2) * dice.Between(1, 2);
    fen.replace(std::min(place + dice.Below(2), fen.size()), length, dice.Pick(parts));
  }
  return fen;
}

TEST(GivenPosition, IsReadAlikeInEverySpellingThatTheProductAccepts) {
  Dice dice(1);
  for (Variant variant : kVariants) {
    std::vector<std::string> spellings = {"", " ", "startpos", " startpos\n"};
    for (const Position& pos : AssortedPositions(variant, 5000)) {
      spellings.push_back(Respelt(dice, WriteFen(pos)));
    }
    int accepted = 0;
    for (const std::string& fen : spellings) {
      absl::StatusOr<Position> pos = ParseFen(fen, variant);
      if (!pos.ok()) continue;
      ++accepted;
      std::vector<verifier::GivenMove> played;
      for (int plies = dice.Below(2) * dice.Below(30); plies > 0; --plies) {
        const MoveList moves = LegalMoves(*pos);
        if (moves.empty()) break;
        const Move move = dice.Pick(moves);
        played.push_back({move.from, move.to, move.role});
        Play(*pos, move);
      }
      ASSERT_EQ(verifier::CheckClaim(VariantKey(variant), fen, played, WriteFen(*pos)),
                absl::OkStatus())
          << VariantKey(variant) << " " << fen << " to " << WriteFen(*pos);
    }
    EXPECT_GT(accepted, 200);
  }
}

TEST(GivenPosition, DiffersFromAClaimThatHasLostSomething) {
  struct Case {
    const char *variant, *given, *claimed;
    std::vector<verifier::GivenMove> moves = {};
  };
  for (const Case& each : std::vector<Case>{
           {"crazyhouse", "7k/8/8/8/8/8/8/6KR~/ w K", "7k/8/8/8/8/8/8/6KR~/ w - -"},
           {"crazyhouse",
            "k7/8/8/8/8/8/8/6KR~ b K",
            "1k6/8/8/8/8/8/8/6KR~/ w - -",
            {{kA8, kB8, kKing}}},
           {"crazyhouse", "k7/8/8/8/8/8/8/6KN~ w", "k7/8/8/8/8/8/8/6KN/ w - -"},
           {"crazyhouse", "k7/8/8/8/8/8/8/6K1[P] w", "k7/8/8/8/8/8/8/6K1/ w - -"},
           {"chess960", "k7/8/8/8/8/8/8/4K1RR w GH", "k7/8/8/8/8/8/8/4K1RR w K -"},
           {"standard", "7k/8/8/1pP5/8/8/8/K7 w - b6", "7k/8/8/1pP5/8/8/8/K7 w - -"},
           {"standard",
            "7k/1p6/8/2P5/8/8/8/K7 b",
            "7k/8/8/1pP5/8/8/8/K7 w - -",
            {{kB7, kB5, kPawn}}},
           {"standard", "7k/8/8/8/8/8/8/K7 B", "7k/8/8/8/8/8/8/K7 w - -"},
           {"standard", "7k/8/8/8/8/8/8/K7 w - - 98", "7k/8/8/8/8/8/8/K7 w - - 99 1"},
           {"standard", "7k/8/8/8/8/8/8/K7 w", "7k/8/8/8/8/8/8/2K5 b - -", {{kA1, kC1, kKing}}},
           {"threeCheck", "7k/8/8/8/8/8/8/K7 w - - 1+3 0 1", "7k/8/8/8/8/8/8/K7 w - - 0 1 +1+3"},
       }) {
    EXPECT_FALSE(verifier::CheckClaim(each.variant, each.given, each.moves, each.claimed).ok())
        << each.given;
    EXPECT_TRUE(verifier::CheckClaim(each.variant, each.claimed, {}, each.claimed).ok());
  }
}

TEST(GivenPosition, KeepsARightToCastleThatNoGameLeadsTo) {
  const Position promoted = Fen("7k/8/8/8/8/4p2p/6pP/6KR~/ w K - 0 1", Variant::kCrazyhouse);
  EXPECT_EQ(Prover().Analyze(promoted, {kWhite}).verdict(), Verdict::kWinnable);
  const Position two_on_a_wing = Fen("k7/8/8/8/8/8/8/4K1RR w GH", Variant::kChess960);
  EXPECT_TRUE(IsLegal(two_on_a_wing, {kE1, kG1, kKing, MoveKind::kCastling}));
}

}  // namespace
}  // namespace flagfall
