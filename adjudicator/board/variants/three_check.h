// Three-check: the third check also wins. A double check counts once.
#pragma once

#include "adjudicator/board/variants/standard.h"

namespace flagfall {

struct ThreeCheck : Standard {
  static constexpr VariantTraits kTraits = TraitsOf(Variant::kThreeCheck);

  static Ending SuddenEnding(const Position& pos) {
    for (Color color : {Opponent(pos.turn), pos.turn}) {
      if (pos.checks_needed[color] == 0) return {Ending::kVariantWin, color};
    }
    return {};
  }

  static void Apply(Position& pos, Move move) {
    Standard::Apply(pos, move);
    if (Checkers(pos, pos.turn)) --pos.checks_needed[Opponent(pos.turn)];
  }
};

}  // namespace flagfall
