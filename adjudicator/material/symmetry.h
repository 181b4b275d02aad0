// The symmetries of the board. Only the mirror suits pawns, and none suits castling.
#pragma once

#include <array>

#include "adjudicator/board/position.h"

namespace flagfall {

struct Symmetry {
  bool reverses_files = false;
  bool reverses_ranks = false;
  bool transposes = false;

  constexpr Square operator()(Square square) const {
    const int file = FileOf(square) ^ (reverses_files ? 7 : 0);
    const int rank = RankOf(square) ^ (reverses_ranks ? 7 : 0);
    return transposes ? SquareAt(rank, file) : SquareAt(file, rank);
  }

  // Moves the men and nothing else.
  Position operator()(const Position& pos) const {
    Position image = pos;
    image.Remove(kAllSquares);
    for (Square square : Squares(pos.Occupied())) {
      image.Put(pos.ColorAt(square), pos.RoleAt(square), (*this)(square));
    }
    return image;
  }
};

// All eight. The first two keep the direction of pawns.
inline constexpr std::array<Symmetry, 8> kSymmetries = [] {
  std::array<Symmetry, 8> all;
  for (int bits = 0; bits < 8; ++bits)
    all[bits] = {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
  return all;
}();

// Exchanges light and dark squares.
inline constexpr Symmetry kMirror = {.reverses_files = true};
inline constexpr std::array<Symmetry, 4> kSymmetriesThatKeepShades = {
    {{}, {true, true, false}, {false, false, true}, {true, true, true}}};

}  // namespace flagfall
