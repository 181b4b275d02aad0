// Where men can get to, a whole set at a time.
#pragma once

#include <array>
#include <cassert>

#include "adjudicator/board/attacks.h"
#include "adjudicator/board/position.h"

namespace flagfall {

// Where one man, or one side, may stand in each role.
using Regions = std::array<Bitboard, 6>;

// A set for each colour, one in each half of a vector register.
using BitboardPair [[gnu::vector_size(16)]] = Bitboard;

inline BitboardPair Sideways(BitboardPair set) {
  return (set & ~kFileH) << 1 | (set & ~kFileA) >> 1;
}

inline Bitboard Anywhere(const Regions& regions) {
  Bitboard squares = 0;
  for (Bitboard region : regions) squares |= region;
  return squares;
}

// One step of a piece. A slider gets nowhere by sliding that it cannot get to by steps.
inline Bitboard Steps(Role role, Bitboard set) {
  switch (role) {
    case kKnight:
      return KnightSetAttacks(set);
    case kBishop:
      return DiagonalSteps(set);
    case kRook:
      return StraightSteps(set);
    case kQueen:
    case kKing:
      return KingSetAttacks(set);
    case kPawn:
    case kNoRole:
      break;
  }
  assert(false && "not a piece");
  return kAllSquares;
}

// `seeds`, and the open squares that any number of steps lead to.
inline Bitboard Flood(Role role, Bitboard seeds, Bitboard open) {
  for (Bitboard before = 0; seeds != before;) {
    before = seeds;
    seeds |= Steps(role, seeds) & open;
  }
  return seeds;
}

// `seeds`, and the open squares straight ahead of them.
inline Bitboard FloodForward(Color color, Bitboard seeds, Bitboard open) {
  for (int shift = 8; shift <= 32; shift *= 2) {
    seeds |= open & (color == kWhite ? seeds << shift : seeds >> shift);
    open &= color == kWhite ? open << shift : open >> shift;
  }
  return seeds;
}

// The squares on their files that are ahead of `seeds`, as the pawns of `color` move.
inline Bitboard FileAhead(Color color, Bitboard seeds) {
  return FloodForward(color, Forward(color, seeds), kAllSquares);
}

// The pawns of `color` with no enemy pawn ahead on their file.
inline Bitboard UnopposedPawns(const Position& pos, Color color) {
  const Color enemy = Opponent(color);
  return pos.Men(color, kPawn) & ~FloodForward(enemy, pos.Men(enemy, kPawn), kAllSquares);
}

// What these men of one colour attack wherever the rest stand: no slider beyond its first step.
inline Bitboard ContactAttacks(const Position& pos, Color color, Bitboard men) {
  const Bitboard attacks = PawnSetAttacks(color, men & pos.Men(kPawn));
  if (!(men & ~pos.Men(kPawn))) return attacks;
  return attacks | KnightSetAttacks(men & pos.Men(kKnight)) |
         DiagonalSteps(men & (pos.DiagonalSliders() | pos.Men(kKing))) |
         StraightSteps(men & (pos.StraightSliders() | pos.Men(kKing)));
}

// The empty squares from which a piece would check `victim` along a line that passes one of
// `through`. kAllSquares admits any check.
inline Bitboard CheckingPosts(const Position& pos, Color victim, Role role, Bitboard through) {
  const Square king = pos.King(victim);
  const Bitboard posts = Attacks(role, victim, king, pos.Occupied()) & ~pos.Occupied();
  if (through == kAllSquares) return posts;
  return posts & ~Attacks(role, victim, king, pos.Occupied() | through);
}

}  // namespace flagfall
