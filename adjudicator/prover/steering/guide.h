// What the steering asks of a guide.
#pragma once

#include <cstdint>

#include "adjudicator/board/position.h"

namespace flagfall {

// A guide derives from this, hides what it needs to, and adds
//   template <typename V, typename Offer> void Suggest(const Position&, uint64_t note, Offer);
// which calls `offer(move, cost)` for the legal moves worth trying. Progress has a negative cost.
struct Guide {
  // A word that the steering keeps for the guide with each position.
  static uint64_t FirstNote() { return 0; }
  static uint64_t NoteAfter(uint64_t /*note*/, const Position& /*pos*/, Move /*move*/) { return 0; }

  // Whether the guide's work ends with this move, although the game may go on.
  static bool IsDoneBy(const Position& /*pos*/, Move /*move*/) { return false; }
};

}  // namespace flagfall
