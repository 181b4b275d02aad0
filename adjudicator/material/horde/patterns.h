// Derives every way in which the horde can mate, reduced to the least material.
//
// The black king and White's pieces are placed so as to give check. While Black has a reply, a
// black man is added where it prevents that reply: on the flight square, or in the defender's way.
// A reply that nothing can prevent ends the attempt. With Ka1 against a rook on h1, say, the
// flights a2 and b2 are left; a rook on a2 and a knight on b2 fill them and cannot interpose.
//
// Nothing is missed: the black men of any mate prevent each reply in one of these ways, so the
// search meets a subset of them. White's pawns need no search of their own. Alone, a pawn mates
// only by promoting, and with any other man it is sufficient as a queen.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "adjudicator/board/position.h"
#include "adjudicator/material/army.h"

namespace flagfall {

struct HordePattern {
  Army white;
  Army black;
  Position mate;
  // Black's tempo and White's mating move lead from `start` to `mate`.
  Position start;
  std::array<Move, 2> line{};
};

// The defaults give the table. Tests show that the wider searches find the same material.
struct PatternSearch {
  // Otherwise a1 to a4 and their mirror images stand for every square of the king.
  bool all_king_squares = false;
  // Otherwise mates count even when no way into them is found, and have no `start` or `line`.
  bool needs_last_moves = true;
  // White's third and fourth bishop of a shade add no pattern, and take nearly all of the time.
  int bishops_per_shade = 4;
};

// One pattern for each minimal pair of armies: no pair can form another. Smallest first.
std::vector<HordePattern> DeriveHordePatterns(PatternSearch search = {});

// Those of `patterns` that `white` can form, reduced to the least black material.
std::vector<HordePattern> PatternsFor(const Army& white, std::span<const HordePattern> patterns);

}  // namespace flagfall
