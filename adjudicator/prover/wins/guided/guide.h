// What the guided search asks of a guide.
#pragma once

#include <cstdint>
#include <optional>

#include "adjudicator/board/position.h"

namespace flagfall {

struct Suggestion {
  Move move;
  int cost;  // Progress is negative.
};

// A guide derives from this, hides what it needs to, and adds
//   template <typename V, typename Offer> void Suggest(const Position&, uint64_t note, Offer);
// which calls `offer(move, cost)` for the legal moves worth trying.
struct Guide {
  // A word that the guided search keeps for the guide with each position.
  static uint64_t FirstNote() { return 0; }
  static uint64_t NoteAfter(uint64_t /*note*/, const Position& /*pos*/, Move /*move*/) { return 0; }

  // Whether the guided search should look for a mate in one before it asks for moves.
  static bool ExpectsMate(const Position& /*pos*/) { return false; }

  // A good legal move, if one can be named without listing them all. Suggest() is then called only
  // if that move leads nowhere.
  template <typename V>
  static std::optional<Suggestion> FirstChoice(const Position& /*pos*/, uint64_t /*note*/) {
    return std::nullopt;
  }

  // Whether the guide's work ends with this move, although the game may go on.
  static bool IsDoneBy(const Position& /*pos*/, Move /*move*/) { return false; }
};

}  // namespace flagfall
