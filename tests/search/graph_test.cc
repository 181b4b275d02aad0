// The compact store of the complete search, against a set of FENs.
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <utility>

#include "adjudicator/board/board.h"
#include "adjudicator/prover/search/position_graph.h"
#include "tests/support/positions.h"

namespace flagfall {
namespace {

std::pair<std::string, Square> StateOf(Position pos) {
  pos.halfmove_clock = 0;
  pos.move_number = 1;
  return {WriteFen(pos), pos.en_passant};
}

Position PositionAt(const PositionGraph& graph, uint32_t index) {
  return graph.WithSweptKing(graph.RestAt(index), graph[index].squares);
}

void ExpectAgreement(const Position& root, Color swept_side, bool counts_clock) {
  const SearchLimits limits;
  Budget budget(limits);
  PositionGraph graph(100'000, 100'000);
  graph.Reset(root, swept_side, counts_clock);
  std::map<std::pair<std::string, Square>, int> lowest_clock = {
      {StateOf(root), root.halfmove_clock}};
  for (uint32_t index = 0; index < graph.size() && graph.size() < 700; ++index) {
    const Position pos = PositionAt(graph, index);
    for (Move move : LegalMoves(pos)) {
      const Position next = Played(pos, move);
      const auto [entry, is_first] = lowest_clock.try_emplace(StateOf(next), next.halfmove_clock);
      const bool is_new = is_first || (counts_clock && next.halfmove_clock < entry->second);
      if (is_new) entry->second = next.halfmove_clock;
      if (!counts_clock && move.role == kKing && pos.traits().royal_king[pos.turn] &&
          !pos.IsCapture(move) && pos.en_passant == kNoSquare && !pos.castling_files[pos.turn]) {
        ASSERT_EQ(graph.UnseenSteps(index, Bit(move.to)) != 0, is_new) << WriteFen(next);
      }
      ASSERT_TRUE(graph.MakeRoom(1, budget));
      const uint32_t child =
          graph.Add(next, graph.SweptKingOf(next), index, move, graph.LayoutOf(next));
      ASSERT_EQ(child != PositionGraph::kNone, is_new) << WriteFen(next);
      if (is_new) {
        ASSERT_TRUE(PositionAt(graph, child).SameState(next)) << WriteFen(next);
      }
    }
  }
}

TEST(PositionGraph, TellsPositionsApartExactly) {
  for (const auto& [fen, variant] : {
           std::pair{"4k3/2p5/8/1P6/8/8/8/4K2R b K - 9 9", Variant::kStandard},
           {"7k/8/8/p7/8/8/1P6/8 w", Variant::kHorde},
           {"7k/8/8/p7/8/8/1P6/K7 w", Variant::kAntichess},
           // A king that was blown up is not one on a1.
           {"7k/8/8/8/8/2p5/1P6/1K6 b", Variant::kAtomic},
       }) {
    for (Color swept_side : kColors) {
      for (bool counts_clock : {false, true})
        ExpectAgreement(Fen(fen, variant), swept_side, counts_clock);
    }
  }
}

TEST(WordMap, KeepsItsValuesAsItGrows) {
  const SearchLimits limits;
  Budget budget(limits);
  WordMap map(5000);
  map.Reset();
  for (uint64_t key = 0; key < 5000; ++key) {
    ASSERT_TRUE(map.MakeRoom(1, budget));
    map[key << 9] = key + 1;
  }
  for (uint64_t key = 0; key < 5000; ++key) ASSERT_EQ(map.Find(key << 9), key + 1);
  EXPECT_EQ(map.Find(1), 0);
}

}  // namespace
}  // namespace flagfall
