// Finds a win without looking at every move or every ending.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "adjudicator/board/policy.h"

namespace flagfall {

// Spares the full test to the positions that cannot be a win.
template <typename V>
bool IsWon(const Position& pos, Color winner) {
  const bool may_be_won = V::kTraits.EitherWinsBy(WayToWin::kRunOutOfMoves) ||
                          V::SuddenEnding(pos).IsOver() ||
                          (pos.turn != winner && V::Checkers(pos, pos.turn));
  return may_be_won && EndingUnder<V>(pos).IsWonBy(winner);
}

// By role, where a piece of the side to move would give check.
inline std::array<Bitboard, 6> CheckingSquares(const Position& pos) {
  const Color them = Opponent(pos.turn);
  const Square king = pos.King(them);
  const Bitboard diagonals = BishopAttacks(king, pos.Occupied());
  const Bitboard straights = RookAttacks(king, pos.Occupied());
  return {PawnAttacks(them, king), KnightAttacks(king), diagonals, straights,
          diagonals | straights};
}

// Lists the moves that may give check: all that do, and a few more.
class CheckList : public MoveList {
 public:
  explicit CheckList(const Position& pos)
      : checks_(CheckingSquares(pos)),
        shields_(pos.Shields(pos.King(Opponent(pos.turn)), pos.turn)) {}

  using MoveList::Add;
  void Add(Role role, Square from, Bitboard targets) {
    MoveList::Add(role, from, Has(shields_, from) ? targets : targets & checks_[role]);
  }
  void AddPawns(Bitboard targets, int step) {
    MoveList::AddPawns(targets & (checks_[kPawn] | std::rotl(shields_, step)), step);
  }
  void AddDrops(Role role, Bitboard targets) { MoveList::AddDrops(role, targets & checks_[role]); }

 private:
  std::array<Bitboard, 6> checks_;
  Bitboard shields_;
};

// A move of the side to move after which `winner` has won.
template <typename V>
std::optional<Move> FindWinningMove(const Position& pos, Color winner) {
  const auto among = [&](auto&& moves) -> std::optional<Move> {
    GenerateMoves<V>(pos, moves);
    for (Move move : moves) {
      if (IsWon<V>(After<V>(pos, move), winner)) return move;
    }
    return std::nullopt;
  };
  constexpr auto wins_by_checks = [](WayToWin way) {
    return way == WayToWin::kMate || way == WayToWin::kMateOrChecks;
  };
  if constexpr (std::ranges::all_of(V::kTraits.way_to_win, wins_by_checks)) {
    return pos.turn == winner ? among(CheckList(pos)) : std::nullopt;
  } else {
    return among(MoveList());
  }
}

}  // namespace flagfall
