// Sets of squares, one bit each from a1 to h8, and the operations that treat a set as a whole.
#pragma once

#include <bit>
#include <cstdint>

#include "adjudicator/board/types.h"

namespace flagfall {

using Bitboard = uint64_t;

inline constexpr Bitboard kAllSquares = ~Bitboard{0};
inline constexpr Bitboard kFileA = 0x0101010101010101;
inline constexpr Bitboard kFileH = kFileA << 7;
inline constexpr Bitboard kRank1 = 0xff;
inline constexpr Bitboard kRank8 = kRank1 << 56;
inline constexpr Bitboard kBackRanks = kRank1 | kRank8;
inline constexpr Bitboard kEdges = kBackRanks | kFileA | kFileH;
inline constexpr Bitboard kCorners = kBackRanks & (kFileA | kFileH);
inline constexpr Bitboard kDarkSquares = 0xaa55aa55aa55aa55;
inline constexpr Bitboard kLightSquares = ~kDarkSquares;

constexpr Bitboard Bit(Square square) { return Bitboard{1} << square; }
constexpr Bitboard FileMask(int file) { return kFileA << file; }
constexpr Bitboard RankMask(int rank) { return kRank1 << (8 * rank); }
constexpr Bitboard RelativeRankMask(Color color, int rank) { return RankMask(rank ^ (color * 7)); }
constexpr bool Has(Bitboard set, Square square) { return (set >> square) & 1; }
constexpr int Count(Bitboard set) { return std::popcount(set); }
constexpr bool Several(Bitboard set) { return (set & (set - 1)) != 0; }
constexpr Bitboard SameShade(Square square) {
  return Has(kDarkSquares, square) ? kDarkSquares : kLightSquares;
}

// Both need a set that is not empty.
constexpr Square First(Bitboard set) { return static_cast<Square>(__builtin_ctzll(set)); }
constexpr Square Last(Bitboard set) { return static_cast<Square>(63 ^ __builtin_clzll(set)); }

constexpr Bitboard East(Bitboard set) { return (set & ~kFileH) << 1; }
constexpr Bitboard West(Bitboard set) { return (set & ~kFileA) >> 1; }
constexpr Bitboard Forward(Color color, Bitboard set) {
  return color == kWhite ? set << 8 : set >> 8;
}
constexpr Bitboard FlipRanks(Bitboard set) { return __builtin_bswap64(set); }

// for (Square square : Squares(set)) visits the members in rising order.
class Squares {
 public:
  explicit constexpr Squares(Bitboard set) : rest_(set) {}
  constexpr Squares begin() const { return *this; }
  constexpr Squares end() const { return Squares(0); }
  constexpr Square operator*() const { return First(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  constexpr bool operator==(const Squares&) const = default;

 private:
  Bitboard rest_;
};

}  // namespace flagfall
