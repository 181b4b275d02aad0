// A winning arrangement, as errands for the few men that it needs. Plans are guesses: nothing rests
// on them until the moves have been played.
#pragma once

#include <array>

#include "adjudicator/board/position.h"

namespace flagfall {

struct Errand {
  Square from;  // kNoSquare for a man in the pocket.
  Color color;
  Role role;  // On arrival: a pawn may have to promote first.
  Bitboard goal;
};

struct Plan {
  static constexpr int kMostErrands = 8;

  std::array<Errand, kMostErrands> errands;
  int size = 0;
  Bitboard walls = 0;  // Men that are expected to stay where they are.
  // Squares that no man without an errand may stand on...
  Bitboard keep_empty = 0;
  // ...and, by the attacker's colour, that none may attack.
  std::array<Bitboard, 2> keep_unattacked{};
};

// Where a man on an errand can go without disturbing the walls.
inline Bitboard OpenSquares(const Position& pos, Bitboard walls, Color color, Role role) {
  if (role != kKing) return ~walls;
  const Color enemy = Opponent(color);
  return ~walls & ~PawnSetAttacks(enemy, walls & pos.Men(enemy, kPawn));
}

}  // namespace flagfall
