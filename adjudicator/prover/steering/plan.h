// A winning arrangement, as errands for the few men that it needs. Plans are guesses: nothing rests
// on them until the moves have been played.
#pragma once

#include <array>
#include <span>

#include "adjudicator/board/position.h"

namespace flagfall {

// A man in a role that it has or can get.
struct Actor {
  Square from;  // kNoSquare for a man in the pocket.
  Color color;
  Role role;  // A pawn may have to promote first.
};

struct Errand : Actor {
  Bitboard goal;  // Any one of these squares will do.
};

struct Plan {
  static constexpr int kMostErrands = 8;

  void Add(const Actor& actor, Bitboard goal) { errands[size++] = {actor, goal}; }
  std::span<const Errand> Errands() const { return {errands.data(), errands.data() + size}; }

  std::array<Errand, kMostErrands> errands;
  int size = 0;
  // If set, the plan is done when the winner captures here.
  Square scene = kNoSquare;
  bool strikes_king = false;  // The capture has to be next to the loser's king.
  bool discovers_check = false;
  Bitboard walls = 0;  // Men that are expected to stay where they are.
  // Squares that no man without an errand may stand on...
  Bitboard keep_empty = 0;
  // ...and, by the attacker's colour, that none may attack.
  std::array<Bitboard, 2> keep_unattacked{};
};

// Completes a plan whose errands lead to the checkmate `mate`: the king's first, then that of the
// man that moves last. False if that man has no square to come from.
bool SettleMate(const Position& mate, Bitboard walls, Plan& plan);

// Where a man on an errand can go without disturbing the walls.
inline Bitboard OpenSquares(const Position& pos, Bitboard walls, Color color, Role role) {
  if (role != kKing) return ~walls;
  const Color enemy = Opponent(color);
  return ~walls & ~PawnSetAttacks(enemy, walls & pos.Men(enemy, kPawn));
}

}  // namespace flagfall
