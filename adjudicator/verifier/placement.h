// Could pieces that keep to given squares be placed so as to win?
//
// Both searches start from a partial position and try to complete it. While the position has a
// flaw, such as a square to which the king can flee, they add in turn each piece that could mend
// it.
//
// Nothing is missed. Let W be a win that holds all the pieces placed so far. W does not have the
// flaw, so one of its other pieces mends it, and that piece is among those tried. So if every
// attempt ends at a flaw that nothing mends, there is no W. A flaw that is overlooked, or a piece
// that is tried in vain, can only make the answer "may".
#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "adjudicator/verifier/meter.h"
#include "adjudicator/verifier/rules.h"

namespace flagfall::verifier {

// A piece that may be added.
struct Spare {
  Color color = kWhite;
  std::array<Squares, 6> range{};  // By role: where it may stand as such a piece.
  bool unlimited = false;          // There may be any number like it.
  bool survives = false;           // It cannot have been taken.

  auto operator<=>(const Spare&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Spare& spare) {
    return Hash::combine(std::move(hash), spare.range, spare.color);
  }
};

// False only if no position that adds some of `spares` to `fixed` is a mate that `winner` has just
// given by a legal move, with a check from one of `check_squares`.
bool MayMate(const Position& fixed, std::span<const Spare> spares, Color winner,
             Squares check_squares, Meter& meter);

// Antichess. False only if `winner` has a move in every position that adds some of `spares`, and
// all those that survive, to `fixed`.
bool MayHaveNoMove(const Position& fixed, std::vector<Spare> spares, Color winner, Meter& meter);

}  // namespace flagfall::verifier
