// The close mate test: tries to set up a real checkmate from pieces that are confined to regions.
//
// It gives check, and then answers the defences one at a time. A move that is legal on a partly
// filled board and illegal on the full one is stopped by one single piece among those still to be
// placed: a piece in its way, or one that attacks the king once the move is made. So trying each
// such piece on each such square misses no mate. In Atomic b7/8/6p1/6Pp/7P/K7/8/B4k2 it finds that
// White's bishop cannot both give check and fill a flight square.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {

// Errs only towards "may": some defences are overlooked, and a long search gives up.
class MateBuilder {
 public:
  // `most_steps` is for all calls of MayMate() together.
  MateBuilder(Color winner, int most_steps) : winner_(winner), most_steps_(most_steps) {}

  // A piece that may stand anywhere in `regions`, or be off the board.
  void Add(Color color, const Regions& regions);
  void AddAnyNumber(Color color, const Regions& regions);

  // Which pieces the check may come from.
  struct Checks {
    bool by_fixed_piece;
    // An added piece checks only along a line through one of these. kAllSquares admits any check.
    Bitboard through;
  };
  // `fixed` holds the pieces whose squares are known, the loser's king among them.
  bool MayMate(Position fixed, Checks checks);

  int steps() const { return steps_; }
  // The last mate that was set up. Nothing if MayMate() only gave up.
  const std::optional<Position>& mate() const { return mate_; }

 private:
  static constexpr int kMostPieces = 32;

  struct Piece {
    Color color;
    Regions regions;
  };
  using PieceSet = uint32_t;
  using SquaresByColor = std::array<Regions, 2>;
  class Defences;

  // The line from `checker` to the king stays empty.
  bool MayComplete(const Position& board, Square checker, PieceSet spare);
  bool MayFill(Bitboard flights, PieceSet spare, bool by_either_side) const;
  // Whether `go_on(board, square, spare)` holds with some spare piece put on one of `squares`.
  template <typename GoOn>
  bool AnyPlacement(const Position& board, PieceSet spare, const SquaresByColor& squares,
                    GoOn go_on) const;

  const Color winner_;
  const int most_steps_;
  int steps_ = 0;
  std::optional<Position> mate_;
  std::array<Piece, kMostPieces> pieces_;
  int piece_count_ = 0;
  PieceSet inexhaustible_ = 0;
  bool overflowed_ = false;
};

}  // namespace flagfall
