// Mate in N: the shortest win, forced or cooperative, in any variant and on any board.
//
// It deepens one move at a time and skips nothing, so "no win within N moves" is a proof too.
// Lengths count the winner's moves. In Antichess and Racing Kings the win may come with the
// opponent's reply to the last of them.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "adjudicator/base/memory_pool.h"
#include "adjudicator/base/search_limits.h"
#include "adjudicator/board/position.h"

namespace flagfall {

inline constexpr int kLongestWin = 50;

struct WinQuery {
  Color winner = kWhite;  // Either side may be to move.
  bool cooperative = false;
  int max_moves = kLongestWin;  // At most kLongestWin.
  SearchLimits limits = {.max_nodes = std::numeric_limits<uint64_t>::max()};
};

struct WinReport {
  enum Finding : uint8_t {
    kWin,         // In `moves` moves, and no fewer.
    kNever,       // At any length.
    kNoneWithin,  // This and the next two: there is no win within `moves` moves.
    kOutOfNodes,
    kInterrupted,  // By the deadline or the stop flag, or out of nodes for want of memory.
  };

  Finding finding = kNoneWithin;
  int moves = 0;
  uint64_t nodes = 0;
};

// For one query about one position and those that follow from it. Memory grows with the search,
// to at most 300 MB. The table only saves time: if `memory` denies it room, the search goes on.
class WinSearch {
 public:
  explicit WinSearch(const WinQuery& query, MemoryPool& memory = MemoryPool::OfProcess());
  ~WinSearch();

  // `deepening` is told each number of moves before it is searched.
  WinReport Run(const Position& pos, const std::function<void(int)>& deepening = {});

  // The rest are for positions that are won within `max_moves`, and take no notice of the budget.

  // The length of the shortest win.
  int MovesToWin(const Position& pos);
  // The winner's fastest move, or the longest defence, or the most helpful move. Needs a move.
  Move BestMove(const Position& pos);
  // Best moves to the end of the game.
  std::vector<Move> MainLine(Position pos);
  // Every move that wins as fast as the best; the winner is to move.
  std::vector<Move> Keys(const Position& pos);

 private:
  enum Outcome : uint8_t { kWon, kNotYet, kNever };
  static constexpr int8_t kForever = std::numeric_limits<int8_t>::max();

  // Holds the whole position, so that a clash of hashes cannot make a win.
  struct Entry {
    Position pos;
    int8_t wins_within = kForever;
    int8_t fails_within = -1;
  };

  Outcome Search(const Position& pos, int moves_left);
  Outcome SearchMoves(const Position& pos, int moves_left);
  bool MustGiveUp();
  Entry& SlotOf(const Position& pos);
  bool Describes(const Entry& entry, const Position& pos) const;
  static size_t CountedBytes(size_t entries);
  bool GrowTable();
  void Store(const Position& pos, int moves_left, Outcome outcome);

  WinQuery query_;
  MemoryPool& memory_;
  bool budgeted_ = false;
  std::optional<WinReport::Finding> given_up_;
  uint64_t nodes_ = 0;
  std::unique_ptr<Entry[]> table_;
  size_t entries_;
  bool lacks_memory_ = false;
  size_t stores_ = 0;
  // By side and moves left, the move that last settled a position.
  std::array<std::array<Move, kLongestWin + 1>, 2> killers_{};
};

struct ForcedWin {
  WinReport report;
  std::vector<Move> main_line = {};  // If there is a win.
};

ForcedWin SearchForcedWin(const Position& pos, Color winner, const SearchLimits& limits,
                          MemoryPool& memory = MemoryPool::OfProcess());

}  // namespace flagfall
