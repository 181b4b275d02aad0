// A forced win written out: the key, every defence and the answer to each.
#pragma once

#include <cstddef>
#include <vector>

#include "adjudicator/forced/win_search.h"

namespace flagfall {

struct Solution {
  // Each runs from the position to the win. Those that start alike are neighbours.
  std::vector<std::vector<Move>> lines;
  // Every defence is listed within this many half-moves; later ones are the longest only.
  size_t branching_plies = 0;
  bool complete = true;  // No defence was left out.
};

// `search` has found a forced win in `pos`. Defences multiply with each move, so the lines stop
// branching before there are more than `most_lines`; the first defences are always all there.
Solution SolutionOf(WinSearch& search, const Position& pos, Color winner, size_t most_lines);

}  // namespace flagfall
