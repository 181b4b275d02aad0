// The quick proof: a search that goes on only while somebody has next to no choice.
//
// Every line must end in a finished game that the winner has not won, in a position already seen,
// or in another proof. In 6Rk/8/7K/8/8/8/8/8 b the one move takes White's last piece. The first
// position in which both sides are free ends the attempt.
#pragma once

#include <cstdint>

#include "adjudicator/prover/analysis.h"
#include "adjudicator/prover/search/budget.h"
#include "adjudicator/prover/search/goal.h"
#include "adjudicator/prover/search/position_table.h"

namespace flagfall {

enum class Outlook : uint8_t {
  kOpen,     // The game goes on, and no quick proof is likely.
  kBlocked,  // There is no check, and the pawns look locked. It may be tight as well.
  kTight,    // The game may be over, material short, or play forced.
};

// The first look at a position. For most positions of real games it is all that quick effort does.
Outlook OutlookOf(const Position& pos, const Goal& goal);

// About a millisecond; the deepest cage among real timeouts takes 9,000.
inline constexpr uint32_t kMostForcedPositions = 10'000;

// Decides a finished game, a lack of material, a likely blockade or forced lines. Undetermined for
// want of nodes means that a small complete search is likely to find a proof. `table` is working
// room for kMostForcedPositions.
Analysis AnalyzeQuickly(PositionTable& table, const Position& pos, const Goal& goal,
                        Outlook outlook, Budget& budget);

}  // namespace flagfall
