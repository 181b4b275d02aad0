// Exact labels for endings of up to four men, in standard chess and Horde.
//
//   Tablebase tablebase(Conduct::kBestPlay);
//   if (CheckLabellable(pos).ok()) label = tablebase.LabelOf(pos);
//
// A class is labelled in memory when it is first needed, and with it the classes that its captures
// and promotions lead to. Each stays: 8 MB for four pieces, 17 MB with pawns.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "adjudicator/board/position.h"
#include "adjudicator/forced/material_class.h"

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

// Called now and then with a class's name and the share of its work that is done; 1 comes last.
using LabellingProgress = std::function<void(const std::string& name, double done)>;

class LabelTable;

// Every position given to it must pass CheckLabellable().
class Tablebase {
 public:
  explicit Tablebase(Conduct conduct, LabellingProgress progress = nullptr)
      : conduct_(conduct), progress_(std::move(progress)) {}

  Label LabelOf(const Position& pos);
  // To the end of a won game. In a drawn one, a few moves that keep the draw.
  std::vector<Move> BestLine(Position pos);

 private:
  Label LookUp(const Position& pos, Conduct conduct);
  void LabelWhileCastlingRightsLast(const Position& start);

  Conduct conduct_;
  LabellingProgress progress_;
  std::unordered_map<uint64_t, std::shared_ptr<const LabelTable>> tables_;
  std::unordered_map<std::string, Label> with_castling_rights_;
};

}  // namespace flagfall
