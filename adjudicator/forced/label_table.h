// The labels of one material class, found by walking un-moves outward from the finished positions.
//
// Round 0 holds the mates. A position is won in round n + 1 once one move leads to a position that
// round n lost for the opponent, and lost once all its moves lead to positions already won for the
// opponent. What no round reaches is drawn. When both sides cooperate, one move is enough for
// either. Captures and promotions leave the class, and bring their labels from smaller tables.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "adjudicator/forced/label.h"
#include "adjudicator/forced/material_class.h"

namespace flagfall {

// Called now and then with a class's name and the share of its work that is done; 1 comes last.
using LabellingProgress = std::function<void(const std::string& name, double done)>;

class LabelTable {
 public:
  // Gives the label of a position that a capture or a promotion leads to.
  using OtherClasses = std::function<Label(const Position&)>;

  // Does all the work. It keeps one byte a number, and needs two more meanwhile.
  LabelTable(MaterialClass material, Conduct conduct, const OtherClasses& other_classes,
             const LabellingProgress& progress);

  // For a valid position of the class, without castling rights.
  Label LabelOf(const Position& pos) const;

 private:
  // Of a position's moves: how many may yet avoid the loss, and the longest loss out of the class.
  struct Defences {
    uint8_t open = 0;
    uint8_t longest_exit = 0;
  };

  void Seed(size_t index, const Position& pos, const OtherClasses& other_classes);
  void Propagate(size_t index, int plies);
  void Assign(size_t index, int plies);

  MaterialClass material_;
  Conduct conduct_;
  // Half-moves to the end. The winner always moves last, so an odd number is a win for the mover.
  std::vector<uint8_t> plies_;
  std::vector<Defences> defences_;
  int longest_ = -1;
};

}  // namespace flagfall
