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

// Exchanges light and dark squares.
inline constexpr Symmetry kMirror = {.reverses_files = true};
inline constexpr std::array<Symmetry, 4> kSymmetriesThatKeepShades = {
    {{}, {true, true, false}, {false, false, true}, {true, true, true}}};

}  // namespace flagfall
