#include <gtest/gtest.h>

#include <algorithm>

#include "adjudicator/board/board.h"
#include "adjudicator/board/setup.h"
#include "adjudicator/notation/moves.h"
#include "tests/forced/all_unmoves.h"
#include "tests/forced/comparison.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

constexpr std::array kConducts = {Conduct::kBestPlay, Conduct::kHelpWhite, Conduct::kHelpBlack};

void ExpectUnmovesMirrorMoves(const Position& pos) {
  for (Move move : LegalMoves(pos)) {
    const auto undoes = [&](const Unmove& unmove) {
      return unmove.move == move && unmove.before.SameState(pos);
    };
    ASSERT_EQ(std::ranges::count_if(Unmoves(Played(pos, move)), undoes), 1)
        << WriteFen(pos) << ": " << WriteSan(pos, move);
  }
  for (const auto& [before, move] : Unmoves(pos)) {
    ASSERT_TRUE(Validate(before).value() == before && IsLegal(before, move) &&
                Played(before, move).SameState(pos))
        << WriteFen(before) << " is not before " << WriteFen(pos);
  }
}

// The definition of a label. Only the true labels meet it in every position.
bool FollowsFromItsMoves(const Position& pos, Conduct conduct, Tablebase& tablebase) {
  std::optional<Label> best;
  for (Move move : LegalMoves(pos)) {
    const Label label = tablebase.LabelOf(Played(pos, move)).OneMoveEarlier();
    if (!best || Prefers(pos.turn, conduct, label, *best)) best = label;
  }
  return tablebase.LabelOf(pos) == best.value_or(Label::Of(EndingOf(pos), conduct));
}

TEST(Unmoves, AreExactlyTheMovesBackwards) {
  for (Variant variant : {Variant::kStandard, Variant::kHorde}) {
    for (Position pos : AssortedPositions(variant, 300)) {
      pos.castling_files = {};
      ASSERT_NO_FATAL_FAILURE(ExpectUnmovesMirrorMoves(pos));
    }
  }
}

TEST(Unmoves, AreExactlyTheMovesBackwardsOnASmallBoard) {
  const MaterialClass material = *ParseMaterialClass("KPvKP", 3, 6);
  for (size_t index = 0; index < material.size(); index += 31) {
    if (const std::optional<Position> pos = material.PositionAt(index)) {
      ASSERT_NO_FATAL_FAILURE(ExpectUnmovesMirrorMoves(*pos));
    }
  }
}

TEST(MaterialClass, NumbersEachPositionOnce) {
  for (const char* name : {"KNNvK", "KPvKP", "PPvKP", "PvKPP", "BBBvK"}) {
    const MaterialClass material = *ParseMaterialClass(name);
    int with_en_passant = 0;
    for (size_t index = 0; index < material.size(); index += 97) {
      if (const std::optional<Position> pos = material.PositionAt(index)) {
        ASSERT_EQ(material.IndexOf(*pos), index) << WriteFen(*pos);
        ASSERT_TRUE(Validate(*pos).value() == *pos) << WriteFen(*pos);
        with_en_passant += pos->en_passant != kNoSquare;
      }
    }
    EXPECT_EQ(with_en_passant > 0, material.name().ends_with('P')) << name;
  }
}

TEST(MaterialClass, RefusesWhatIsTooLargeWithItsSize) {
  EXPECT_EQ(
      ParseMaterialClass("KRPvKR").status().message(),
      "KRP v KR has 5 men and about 1.8e+09 positions; backward labelling takes at most 4 men");
  EXPECT_FALSE(CheckLabellable(Fen("k7/8/8/8/8/8/8/KQ6 w", Variant::kAtomic)).ok());
}

TEST(Tablebase, KnowsTheLongestMatesOfThreeMen) {
  Tablebase tablebase(Conduct::kBestPlay);
  for (const auto& [name, moves] :
       {std::pair{"KQvK", 10}, {"KRvK", 16}, {"KvKR", 16}, {"KPvK", 28}, {"KNvK", 0}}) {
    EXPECT_EQ(LongestWin(*ParseMaterialClass(name), tablebase), moves) << name;
  }
}

TEST(Tablebase, EachLabelFollowsFromTheMovesEnPassantIncluded) {
  const MaterialClass material = *ParseMaterialClass("PvKP");
  for (Conduct conduct : kConducts) {
    Tablebase tablebase(conduct);
    EXPECT_NE(tablebase.LabelOf(Fen("7k/8/8/8/Pp6/8/8/8 b - a3", Variant::kHorde)).plies == 1,
              conduct == Conduct::kHelpWhite);
    for (size_t index = 0; index < material.size(); ++index) {
      const std::optional<Position> pos = material.PositionAt(index);
      if (!pos || (index % 23 != 0 && pos->en_passant == kNoSquare)) continue;
      ASSERT_TRUE(FollowsFromItsMoves(*pos, conduct, tablebase)) << WriteFen(*pos);
    }
  }
}

TEST(Tablebase, CastlingCanShortenTheMate) {
  Tablebase tablebase(Conduct::kBestPlay);
  int shortened = 0;
  for (Square king : Squares(kAllSquares)) {
    Position pos = Fen("7k/8/8/8/8/8/8/R3K3 w Q");
    pos.Remove(Bit(kH8));
    if (Has(pos.Occupied(), king)) continue;
    pos.Put(kBlack, kKing, king);
    if (!Accepted(pos)) continue;
    ASSERT_TRUE(FollowsFromItsMoves(pos, Conduct::kBestPlay, tablebase)) << WriteFen(pos);
    const int with_right = tablebase.LabelOf(pos).plies;
    pos.castling_files = {};
    shortened += with_right < tablebase.LabelOf(pos).plies;
  }
  EXPECT_GT(shortened, 0);
}

TEST(Tablebase, TheBestLineEndsInMateAfterTheLabelledDistance) {
  Tablebase tablebase(Conduct::kBestPlay);
  for (const char* fen : {"8/8/8/3k4/8/8/8/KR6 b", "kq3/5/5/2K2/5 w"}) {
    Position pos = Fen(fen, Variant::kStandard, BoardSize::kFromFen);
    const Label label = tablebase.LabelOf(pos);
    const std::vector<Move> line = tablebase.BestLine(pos);
    EXPECT_EQ(line.size(), label.plies);
    for (Move move : line) Play(pos, move);
    EXPECT_TRUE(EndingOf(pos).IsWonBy(label.Winner())) << fen;
  }
}

TEST(Oracle, TheProverAgreesOnASliceOfThreeManClasses) {
  for (Color winner : kColors) {
    Tablebase tablebase(Helping(winner));
    for (const char* name : {"KPvK", "KvKR", "QvKR", "RNvK"}) {
      const Comparison comparison = CompareWithProver(*ParseMaterialClass(name), winner, tablebase,
                                                      {.stride = 499, .max_nodes = 5000});
      EXPECT_LT(10 * std::ssize(comparison.open), comparison.winnable + comparison.unwinnable);
      EXPECT_EQ(comparison.disagreements, std::vector<std::string>()) << name;
    }
  }
}

}  // namespace
}  // namespace flagfall
