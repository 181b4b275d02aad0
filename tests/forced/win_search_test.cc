#include "adjudicator/forced/win_search.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "adjudicator/board/board.h"
#include "adjudicator/forced/control_map.h"
#include "adjudicator/forced/solution.h"
#include "adjudicator/forced/tablebase.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

bool PlainWins(const Position& pos, const WinQuery& query, int moves_left) {
  if (const Ending ending = EndingOf(pos); ending.IsOver()) return ending.IsWonBy(query.winner);
  const bool attacking = pos.turn == query.winner;
  if (attacking && moves_left == 0) return false;
  const auto wins = [&](Move move) {
    return PlainWins(Played(pos, move), query, moves_left - attacking);
  };
  const MoveList moves = LegalMoves(pos);
  return attacking || query.cooperative ? std::ranges::any_of(moves, wins)
                                        : std::ranges::all_of(moves, wins);
}

bool EndsInWin(Position pos, const std::vector<Move>& line, Color winner) {
  for (Move move : line) {
    if (!IsLegal(pos, move)) return false;
    Play(pos, move);
  }
  return EndingOf(pos).IsWonBy(winner);
}

TEST(WinSearch, MatchesPlainMinimaxInEveryVariant) {
  Dice dice(1);
  for (Variant variant : kVariants) {
    int wins = 0;
    for (int round = 0; round < 120; ++round) {
      const Position pos = ComposedPosition(dice, variant, 7);
      const bool cooperative = round % 2;
      const WinQuery query{dice.AnyColor(), cooperative, cooperative ? 1 : 2};
      WinSearch search(query);
      const WinReport report = search.Run(pos);
      const bool won = report.finding == WinReport::kWin;
      ASSERT_EQ(PlainWins(pos, query, won ? report.moves : query.max_moves), won) << WriteFen(pos);
      if (!won) continue;
      ++wins;
      ASSERT_TRUE(report.moves == 0 || !PlainWins(pos, query, report.moves - 1)) << WriteFen(pos);
      ASSERT_TRUE(EndsInWin(pos, search.MainLine(pos), query.winner)) << WriteFen(pos);
      if (cooperative) continue;
      for (const std::vector<Move>& line : SolutionOf(search, pos, query.winner, 50).lines) {
        ASSERT_TRUE(EndsInWin(pos, line, query.winner)) << WriteFen(pos);
      }
    }
    EXPECT_GT(wins, 0) << VariantKey(variant);
  }
}

TEST(WinSearch, FindsTheDistancesOfBackwardLabelling) {
  const MaterialClass material(Fen("k7/8/8/8/8/8/8/KR6 w"));
  for (const auto& [conduct, most] : {std::pair{Conduct::kBestPlay, 4}, {Conduct::kHelpWhite, 3}}) {
    Tablebase tablebase(conduct);
    for (size_t index = 0; index < material.size(); index += 1009) {
      const std::optional<Position> pos = material.PositionAt(index);
      if (!pos) continue;
      const Label label = tablebase.LabelOf(*pos);
      const bool in_reach = label.IsWin() && label.plies <= 2 * most;
      WinSearch search({kWhite, conduct != Conduct::kBestPlay, most});
      ASSERT_EQ(search.Run(*pos).finding == WinReport::kWin, in_reach) << WriteFen(*pos);
      ASSERT_TRUE(!in_reach || std::ssize(search.MainLine(*pos)) == label.plies) << WriteFen(*pos);
    }
  }
}

TEST(WinSearch, GivesTheKeyAndEveryDefenceOnASmallBoard) {
  const Position pos = Fen("Kbk/1pp/1P1/3/3/3/3/2R w", Variant::kStandard, BoardSize::kFromFen);
  WinSearch search({.max_moves = 2});
  ASSERT_EQ(search.Run(pos).finding, WinReport::kWin);
  std::vector<std::string> lines;
  for (const std::vector<Move>& line : SolutionOf(search, pos, kWhite, 10).lines) {
    lines.push_back(WriteSanLine(pos, line));
  }
  EXPECT_EQ(lines, (std::vector<std::string>{"1. Rc6 bxc6 2. b7#", "1. Rc6 Ba7 2. Rxc7#"}));
  EXPECT_EQ(search.Keys(pos).size(), 1);
}

TEST(WinSearch, SaysWhyItFoundNoWin) {
  const Position& start = StartPosition(Variant::kStandard);
  const std::atomic<bool> stop = true;
  EXPECT_EQ(WinSearch({.max_moves = 2}).Run(start).finding, WinReport::kNoneWithin);
  EXPECT_EQ(WinSearch({.limits = {.stop = &stop}}).Run(start).finding, WinReport::kInterrupted);
  const WinReport exhausted = WinSearch({.limits = {.max_nodes = 100}}).Run(start);
  EXPECT_EQ(exhausted.finding, WinReport::kOutOfNodes);
  EXPECT_EQ(exhausted.moves, 1);
  EXPECT_EQ(WinSearch({}).Run(Fen("7k/6Q1/8/8/8/8/8/K7 b")).finding, WinReport::kNever);
}

TEST(WinSearch, SaysThatItWasCutShortWhenItsTableCouldNotGrow) {
  const WinQuery query{.limits = {.max_nodes = 100'000}};
  const Position pos = Fen("8/8/8/3k4/8/8/8/KBN5 w");
  MemoryPool none(0);
  EXPECT_EQ(WinSearch(query, none).Run(pos).finding, WinReport::kInterrupted);
  MemoryPool ample;
  EXPECT_EQ(WinSearch(query, ample).Run(pos).finding, WinReport::kOutOfNodes);
  EXPECT_EQ(ample.taken(), 0);
}

TEST(WinSearch, RespectsTheMoveLimit) {
  const Position pos = Fen("7k/8/2R3K1/8/8/8/8/8 b - - 149 100");
  EXPECT_EQ(WinSearch({.limits = {.move_limit = 150}}).Run(pos).finding, WinReport::kNever);
  EXPECT_EQ(WinSearch({.limits = {.move_limit = 151}}).Run(pos).finding, WinReport::kWin);
}

TEST(ControlMap, SeesBatteriesPinsAndEnPassant) {
  const Position pos = Fen("3r3k/8/8/3pP3/1b6/2N5/3R4/3QK3 w - d6");
  const Control white = ControlOf(pos, kD5, kWhite);
  EXPECT_EQ(SquareNames(white.direct, " "), "d2 c3 e5");
  EXPECT_EQ(SquareNames(white.behind, " "), "d1");
  EXPECT_EQ(white.pinned, 0);
  const Position pinned = Fen("3r3k/8/8/3p4/1b6/2N5/8/3QK3 w");
  EXPECT_EQ(ControlOf(pinned, kD5, kWhite).pinned, Bit(kC3));
  EXPECT_EQ(ControlOf(pinned, kD5, kBlack).direct, Bit(kD8));
}

TEST(ControlMap, CoversWhatTheAttackMapCovers) {
  for (Position pos : AssortedPositions(Variant::kStandard, 200)) {
    pos.en_passant = kNoSquare;
    for (Color side : kColors) {
      Bitboard covered = 0;
      for (Square square : Squares(kAllSquares)) {
        if (ControlOf(pos, square, side).direct) covered |= Bit(square);
      }
      ASSERT_EQ(covered, pos.AttackMap(side, pos.Occupied())) << WriteFen(pos);
    }
  }
}

TEST(ControlMap, TellsWhetherAManIsSafeWhereItLands) {
  for (const auto& [fen, san, balance] : {
           std::tuple{"3r3k/8/8/3p4/8/8/3R4/K7 w", "Rxd5", -4},
           {"3r3k/8/8/3p4/8/8/3R4/K2Q4 w", "Rxd5", 1},
           {"7k/8/5n2/3p4/8/8/1B1R4/K7 w", "Rxd5", 1},
           {"7k/8/8/8/1p6/8/P7/7K w", "a4", -1},
           {"7k/8/8/8/1p6/8/PP6/7K w", "a4", 0},
           {"6k1/6p1/8/8/8/8/6Q1/K5R1 w", "Qxg7", 1},
       }) {
    const Position pos = Fen(fen);
    EXPECT_EQ(ExchangeBalance(pos, ParseMove(pos, san).value()), balance) << fen;
  }
}

}  // namespace
}  // namespace flagfall
