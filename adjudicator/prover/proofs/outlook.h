// The first look at a position. For most positions of real games it is all that quick effort does.
#pragma once

#include <cstdint>

#include "adjudicator/prover/search/goal.h"

namespace flagfall {

enum class Outlook : uint8_t {
  kOpen,     // The game goes on, and no quick proof is likely.
  kBlocked,  // There is no check, and the pawns look locked. It may be tight as well.
  kTight,    // The game may be over, material short, or play forced.
};

Outlook OutlookOf(const Position& pos, const Goal& goal);

}  // namespace flagfall
