// What backward labelling says about a position.
#pragma once

#include <cstdint>

#include "adjudicator/board/types.h"

namespace flagfall {

enum class Conduct : uint8_t {
  kBestPlay,   // The winner hurries and the loser holds out.
  kHelpWhite,  // Both sides work for White's fastest win; without one the label is 0.
  kHelpBlack,
};

constexpr Conduct Helping(Color winner) {
  return winner == kWhite ? Conduct::kHelpWhite : Conduct::kHelpBlack;
}

// Move counters and repetition play no part.
struct Label {
  int value = 0;  // -1: White wins. 0: nobody does. +1: Black wins.
  int plies = 0;  // To the end of the game, if somebody wins.

  static constexpr Label Win(Color winner, int plies) { return {winner == kWhite ? -1 : 1, plies}; }
  static constexpr Label Of(Ending ending, Conduct conduct) {
    const bool counts = ending.IsDecisive() && conduct != Helping(Opponent(ending.winner));
    return counts ? Win(ending.winner, 0) : Label{};
  }

  constexpr bool IsWin() const { return value != 0; }
  constexpr Color Winner() const { return value < 0 ? kWhite : kBlack; }
  // The label of a position whose best move leads to this one.
  constexpr Label OneMoveEarlier() const { return {value, IsWin() ? plies + 1 : 0}; }

  friend constexpr bool operator==(Label, Label) = default;
};

// Whether `mover` would rather move to a position labelled `a` than to one labelled `b`.
constexpr bool Prefers(Color mover, Conduct conduct, Label a, Label b) {
  const auto appeal = [&](Label label) {
    const int speed = label.IsWin() ? 1000 - label.plies : 0;
    return conduct != Conduct::kBestPlay || label.Winner() == mover ? speed : -speed;
  };
  return appeal(a) > appeal(b);
}

}  // namespace flagfall
