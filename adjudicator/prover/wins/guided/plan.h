// A winning arrangement, as tasks for the few pieces that it needs. Plans are guesses: nothing
// rests on them until the moves have been played.
#pragma once

#include <array>
#include <span>

#include "adjudicator/board/position.h"

namespace flagfall {

// A piece in a role that it has or can get.
struct Piece {
  Square from;  // kNoSquare for a piece in the pocket.
  Color color;
  Role role;  // A pawn may have to promote first.
};

struct Task : Piece {
  Bitboard goal;  // Any one of these squares will do.
};

struct Plan {
  static constexpr int kMostTasks = 8;

  void Add(const Piece& piece, Bitboard goal) { tasks[size++] = {piece, goal}; }
  std::span<const Task> Tasks() const { return {tasks.data(), tasks.data() + size}; }

  std::array<Task, kMostTasks> tasks;
  int size = 0;
  // If set, the plan is done when the winner captures here.
  Square target = kNoSquare;
  bool strikes_king = false;  // The capture has to be next to the loser's king.
  Bitboard walls = 0;         // Men that are expected to stay where they are.
  // Squares that no piece without a task may stand on...
  Bitboard keep_empty = 0;
  // ...and, by the attacker's colour, that none may attack.
  std::array<Bitboard, 2> keep_unattacked{};
};

// Completes a plan whose tasks lead to the checkmate `mate`: the king's first, then that of the
// piece that moves last. False if that piece has no square to come from.
bool SettleMate(const Position& mate, Bitboard walls, Plan& plan);

// Where a piece on a task can go without disturbing the walls.
inline Bitboard OpenSquares(const Position& pos, Bitboard walls, Color color, Role role) {
  if (role != kKing) return ~walls;
  const Color enemy = Opponent(color);
  return ~walls & ~PawnSetAttacks(enemy, walls & pos.Men(enemy, kPawn));
}

}  // namespace flagfall
