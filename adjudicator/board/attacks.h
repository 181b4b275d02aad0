// What a man attacks: a pure function of its role, colour, square and the occupancy.
//
// Sliders use kindergarten look-ups: one multiplication gathers the six inner squares of a line
// into an index. The tables are built by the compiler and fit in the first-level cache, which
// suits short queries better than magic tables do, and they need nothing beyond x86-64-v2.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "adjudicator/board/bitboard.h"
#include "adjudicator/board/types.h"

namespace flagfall {

// The attacks of every member of a set at once.
constexpr Bitboard PawnSetAttacks(Color color, Bitboard pawns) {
  return Forward(color, East(pawns) | West(pawns));
}

// The single steps of these pawns, and the double steps of those on `home`.
constexpr Bitboard PawnPushes(Color color, Bitboard pawns, Bitboard empty, Bitboard home) {
  return (Forward(color, pawns) | Forward(color, Forward(color, pawns & home) & empty)) & empty;
}
constexpr Bitboard KnightSetAttacks(Bitboard knights) {
  const Bitboard one = East(knights) | West(knights);
  const Bitboard two = East(East(knights)) | West(West(knights));
  return one << 16 | one >> 16 | two << 8 | two >> 8;
}
constexpr Bitboard DiagonalSteps(Bitboard set) {
  const Bitboard beside = East(set) | West(set);
  return beside << 8 | beside >> 8;
}
constexpr Bitboard StraightSteps(Bitboard set) {
  return East(set) | West(set) | set << 8 | set >> 8;
}
constexpr Bitboard KingSetAttacks(Bitboard kings) {
  const Bitboard beside = East(kings) | West(kings);
  const Bitboard row = beside | kings;
  return beside | row << 8 | row >> 8;
}

struct AttackTables {
  struct Lines {
    Bitboard diagonal, antidiagonal;
  };
  template <typename T>
  using BySquare = std::array<T, 64>;

  std::array<BySquare<Bitboard>, 2> pawn;
  BySquare<Bitboard> knight, king, bishop_rays, rook_rays;
  BySquare<Lines> lines;
  std::array<BySquare<Bitboard>, 8> along_rank;  // By file and occupancy, repeated on each rank.
  std::array<BySquare<Bitboard>, 8> along_file;  // By rank and occupancy, on the a-file.
  BySquare<BySquare<Bitboard>> between, line;
};
extern const AttackTables kAttackTables;

// Multipliers that move a line's inner squares to the top six bits.
inline constexpr Bitboard kGatherFiles = kFileA << 1;
inline constexpr Bitboard kGatherRanks = 0x0080402010080400;

inline Bitboard PawnAttacks(Color color, Square square) {
  return kAttackTables.pawn[color][square];
}
inline Bitboard KnightAttacks(Square square) { return kAttackTables.knight[square]; }
inline Bitboard KingAttacks(Square square) { return kAttackTables.king[square]; }
// Attacks on an empty board.
inline Bitboard BishopRays(Square square) { return kAttackTables.bishop_rays[square]; }
inline Bitboard RookRays(Square square) { return kAttackTables.rook_rays[square]; }

inline Bitboard BishopAttacks(Square square, Bitboard occupied) {
  const auto& slides = kAttackTables.along_rank[FileOf(square)];
  const auto [diagonal, antidiagonal] = kAttackTables.lines[square];
  return (slides[(occupied & diagonal) * kGatherFiles >> 58] & diagonal) |
         (slides[(occupied & antidiagonal) * kGatherFiles >> 58] & antidiagonal);
}

inline Bitboard RookAttacks(Square square, Bitboard occupied) {
  const int file = FileOf(square);
  const int rank_shift = square & 56;
  const Bitboard rank = kAttackTables.along_rank[file][occupied >> (rank_shift + 1) & 63];
  const Bitboard column =
      kAttackTables.along_file[RankOf(square)][(occupied >> file & kFileA) * kGatherRanks >> 58];
  return (rank & kRank1) << rank_shift | column << file;
}

inline Bitboard QueenAttacks(Square square, Bitboard occupied) {
  return BishopAttacks(square, occupied) | RookAttacks(square, occupied);
}

[[gnu::always_inline]] inline Bitboard Attacks(Role role, Color color, Square square,
                                               Bitboard occupied) {
  switch (role) {
    case kPawn:
      return PawnAttacks(color, square);
    case kKnight:
      return KnightAttacks(square);
    case kBishop:
      return BishopAttacks(square, occupied);
    case kRook:
      return RookAttacks(square, occupied);
    case kQueen:
      return QueenAttacks(square, occupied);
    default:
      return KingAttacks(square);
  }
}

// The squares strictly between two aligned squares; otherwise none.
inline Bitboard Between(Square a, Square b) { return kAttackTables.between[a][b]; }
// The whole line through two aligned squares; otherwise none.
inline Bitboard LineThrough(Square a, Square b) { return kAttackTables.line[a][b]; }

// In king steps.
inline int Distance(Square a, Square b) {
  return std::max(std::abs(FileOf(a) - FileOf(b)), std::abs(RankOf(a) - RankOf(b)));
}

}  // namespace flagfall
