#include "adjudicator/forced/win_search.h"

#include <algorithm>
#include <bit>
#include <new>
#include <span>
#include <utility>

#include "adjudicator/board/board.h"
#include "adjudicator/forced/move_order.h"
#include "adjudicator/material/material.h"

namespace flagfall {
namespace {

constexpr size_t kFewestEntries = 1 << 7;
constexpr size_t kMostEntries = 1 << 21;
constexpr uint64_t kNodesBetweenClockReadings = 256;

// Smaller tables are not drawn from the pool, so that a large search cannot starve a small one.
constexpr size_t kMostUncountedEntries = 1 << 11;

bool MayWinOnOpponentsMove(const Position& pos, Color winner) {
  return pos.WayOf(winner) == WayToWin::kRunOutOfMoves || pos.WayOf(winner) == WayToWin::kRace;
}

}  // namespace

WinSearch::WinSearch(const WinQuery& query, MemoryPool& memory)
    : query_(query),
      memory_(memory),
      table_(std::make_unique<Entry[]>(kFewestEntries)),
      entries_(kFewestEntries) {}

WinSearch::~WinSearch() { memory_.Give(CountedBytes(entries_)); }

size_t WinSearch::CountedBytes(size_t entries) {
  return entries > kMostUncountedEntries ? entries * sizeof(Entry) : 0;
}

WinReport WinSearch::Run(const Position& pos, const std::function<void(int)>& deepening) {
  budgeted_ = true;
  WinReport report;
  for (int moves = 0; moves <= query_.max_moves; ++moves) {
    if (deepening) deepening(moves);
    const Outcome outcome = Search(pos, moves);
    if (given_up_) {
      report.finding = *std::exchange(given_up_, std::nullopt);
      break;
    }
    report.moves = moves;
    if (outcome != kNotYet) {
      report.finding = outcome == kWon ? WinReport::kWin : WinReport::kNever;
      break;
    }
  }
  budgeted_ = false;
  report.nodes = nodes_;
  return report;
}

int WinSearch::MovesToWin(const Position& pos) {
  int moves = 0;
  while (moves < query_.max_moves && Search(pos, moves) != kWon) ++moves;
  return moves;
}

Move WinSearch::BestMove(const Position& pos) {
  const bool attacking = pos.turn == query_.winner;
  const int moves_left = MovesToWin(pos) - attacking;
  const std::vector<Move> moves = OrderedMoves(pos, LegalMoves(pos), query_.winner);
  const auto best = std::ranges::find_if(moves, [&](Move move) {
    const Position next = Played(pos, move);
    if (attacking || query_.cooperative) return Search(next, moves_left) == kWon;
    return moves_left == 0 || Search(next, moves_left - 1) != kWon;
  });
  return *best;
}

std::vector<Move> WinSearch::MainLine(Position pos) {
  std::vector<Move> line;
  while (!EndingOf(pos).IsOver()) {
    line.push_back(BestMove(pos));
    Play(pos, line.back());
  }
  return line;
}

std::vector<Move> WinSearch::Keys(const Position& pos) {
  const int moves_left = MovesToWin(pos) - 1;
  std::vector<Move> keys = OrderedMoves(pos, LegalMoves(pos), query_.winner);
  std::erase_if(keys, [&](Move move) { return Search(Played(pos, move), moves_left) != kWon; });
  return keys;
}

WinSearch::Outcome WinSearch::Search(const Position& pos, int moves_left) {
  if (MustGiveUp()) return kNotYet;
  if (const Ending ending = EndingOf(pos); ending.IsOver()) {
    return ending.IsWonBy(query_.winner) ? kWon : kNever;
  }
  if (query_.limits.move_limit > 0 && pos.halfmove_clock >= query_.limits.move_limit) return kNever;
  if (moves_left == 0 &&
      (pos.turn == query_.winner || !MayWinOnOpponentsMove(pos, query_.winner))) {
    return kNotYet;
  }
  if (!pos.IsSmallBoard() && InsufficientMaterial(pos, query_.winner) != MaterialRule::kNone) {
    return kNever;
  }
  if (const Entry& entry = SlotOf(pos); Describes(entry, pos)) {
    if (entry.wins_within <= moves_left) return kWon;
    if (entry.fails_within >= moves_left) return entry.fails_within == kForever ? kNever : kNotYet;
  }
  const Outcome outcome = SearchMoves(pos, moves_left);
  if (given_up_) return kNotYet;
  Store(pos, moves_left, outcome);
  return outcome;
}

// Whoever is after the win needs one move that wins. The defender needs one that does not.
WinSearch::Outcome WinSearch::SearchMoves(const Position& pos, int moves_left) {
  const bool attacking = pos.turn == query_.winner;
  const bool seeks_win = attacking || query_.cooperative;
  Move& killer = killers_[pos.turn][moves_left];
  Outcome outcome = seeks_win ? kNever : kWon;
  const auto settles = [&](Move move) {
    const Outcome after = Search(Played(pos, move), moves_left - attacking);
    outcome = seeks_win ? std::min(outcome, after) : after;
    if ((after == kWon) != seeks_win) return given_up_.has_value();
    killer = move;
    return true;
  };
  const auto try_each = [&, first = killer](const auto& moves) {
    for (Move move : moves) {
      if (move != first && settles(move)) return;
    }
  };
  const MoveList moves = LegalMoves(pos);
  if (std::ranges::find(moves, killer) != moves.end() && settles(killer)) return outcome;
  // Judging a last move costs more than playing it, and a helper has no use for good moves.
  if (attacking ? moves_left == 1 : query_.cooperative) {
    try_each(moves);
  } else {
    try_each(OrderedMoves(pos, moves, query_.winner));
  }
  return outcome;
}

bool WinSearch::MustGiveUp() {
  if (!budgeted_) return false;
  if (given_up_) return true;
  if (nodes_ == query_.limits.max_nodes) {
    // With a larger table the same nodes might have gone further.
    given_up_ = lacks_memory_ ? WinReport::kInterrupted : WinReport::kOutOfNodes;
  } else if (++nodes_ % kNodesBetweenClockReadings == 0 && query_.limits.IsInterrupted()) {
    given_up_ = WinReport::kInterrupted;
  }
  return given_up_.has_value();
}

WinSearch::Entry& WinSearch::SlotOf(const Position& pos) {
  uint64_t hash = pos.Men(kWhite) + pos.turn;
  for (Bitboard men : pos.by_role) hash = (hash ^ hash >> 32 ^ men) * 0x9e3779b97f4a7c15;
  return table_[hash >> (64 - std::countr_zero(entries_))];
}

bool WinSearch::Describes(const Entry& entry, const Position& pos) const {
  return entry.pos.SameState(pos) &&
         (query_.limits.move_limit == 0 || entry.pos.halfmove_clock == pos.halfmove_clock);
}

bool WinSearch::GrowTable() {
  const size_t wanted = 4 * entries_;
  if (!memory_.Take(CountedBytes(wanted))) return false;
  std::unique_ptr<Entry[]> other(new (std::nothrow) Entry[wanted]);
  if (!other) {
    memory_.Give(CountedBytes(wanted));
    memory_.NoteFailure();
    return false;
  }
  table_.swap(other);
  const std::span<const Entry> old(other.get(), std::exchange(entries_, wanted));
  for (const Entry& entry : old) {
    if (entry.pos.Occupied()) SlotOf(entry.pos) = entry;
  }
  other.reset();
  memory_.Give(CountedBytes(wanted / 4));
  return true;
}

void WinSearch::Store(const Position& pos, int moves_left, Outcome outcome) {
  if (++stores_ > entries_ && entries_ < kMostEntries && !lacks_memory_) {
    lacks_memory_ = !GrowTable();
  }
  Entry& entry = SlotOf(pos);
  if (!Describes(entry, pos)) entry = {pos};
  if (outcome == kWon) {
    entry.wins_within = moves_left;
  } else {
    entry.fails_within = outcome == kNever ? kForever : moves_left;
  }
}

ForcedWin SearchForcedWin(const Position& pos, Color winner, const SearchLimits& limits,
                          MemoryPool& memory) {
  WinSearch search({.winner = winner, .limits = limits}, memory);
  ForcedWin win{search.Run(pos)};
  if (win.report.finding == WinReport::kWin) win.main_line = search.MainLine(pos);
  return win;
}

}  // namespace flagfall
