// How many moves a piece needs, on a board where only the walls stand.
#pragma once

#include <algorithm>
#include <array>

#include "adjudicator/board/attacks.h"

namespace flagfall {

// The squares that sliders on `from` attack in one direction. `arrivals` rules out wrapping.
template <int Step>
inline Bitboard SlideSet(Bitboard from, Bitboard open, Bitboard arrivals) {
  const auto shift = [](Bitboard set, int by) { return by > 0 ? set << by : set >> -by; };
  open &= arrivals;
  from |= open & shift(from, Step);
  open &= shift(open, Step);
  from |= open & shift(from, 2 * Step);
  open &= shift(open, 2 * Step);
  from |= open & shift(from, 4 * Step);
  return shift(from, Step) & arrivals;
}

// The attacks of pieces on every square of `from`.
inline Bitboard SetAttacks(Role role, Bitboard from, Bitboard open) {
  if (role == kKing) return KingSetAttacks(from);
  if (role == kKnight) return KnightSetAttacks(from);
  if (!Several(from)) return from ? Attacks(role, kWhite, First(from), ~open) : 0;
  Bitboard attacks = 0;
  if (role != kRook) {
    attacks = SlideSet<9>(from, open, ~kFileA) | SlideSet<-7>(from, open, ~kFileA) |
              SlideSet<7>(from, open, ~kFileH) | SlideSet<-9>(from, open, ~kFileH);
  }
  if (role != kBishop) {
    attacks |= SlideSet<1>(from, open, ~kFileA) | SlideSet<-1>(from, open, ~kFileH) |
               SlideSet<8>(from, open, kAllSquares) | SlideSet<-8>(from, open, kAllSquares);
  }
  return attacks;
}

class Travel {
 public:
  static constexpr int kFarthest = 31;

  // Moves are reversible, so this measures the way from `origins` and the way to them alike. It
  // stops one move after all of `enough` is covered.
  void Measure(Role role, Bitboard origins, Bitboard open, Bitboard enough = kAllSquares) {
    std::fill_n(within_.begin(), kNear, kAllSquares);
    within_[0] = origins;
    Bitboard frontier = origins;
    for (last_ = 0; last_ < kFarthest && (open & ~within_[last_]); ++last_) {
      if (last_ > 0 && !(enough & ~within_[last_ - 1])) break;
      frontier = SetAttacks(role, frontier, open) & open & ~within_[last_];
      if (!frontier) break;
      within_[last_ + 1] = within_[last_] | frontier;
    }
  }

  // Squares that were not reached count as one move beyond the farthest.
  Bitboard Within(int moves) const {
    return moves < 0 ? 0 : moves > last_ ? kAllSquares : within_[moves];
  }
  Bitboard Region() const { return within_[last_]; }
  // To the nearest of them.
  int MovesTo(Bitboard squares) const {
    // A loop that ended on arrival would be mispredicted nearly every time.
    int moves = 0;
#pragma GCC unroll 8
    for (int near = 0; near < kNear; ++near) moves += !(within_[near] & squares);
    if (moves == kNear) [[unlikely]] {
      while (moves <= last_ && !(within_[moves] & squares)) ++moves;
    }
    return std::min(moves, last_ + 1);
  }

 private:
  // So many of `within_` are always set: beyond the last, to every square.
  static constexpr int kNear = 6;

  std::array<Bitboard, kFarthest + 1> within_;
  int last_;
};

}  // namespace flagfall
