// Exact labels for endings of up to four men, in standard chess and Horde.
//
//   Tablebase tablebase(Conduct::kBestPlay);
//   if (CheckLabellable(pos).ok()) label = tablebase.LabelOf(pos);
//
// A class is labelled in memory when it is first needed, and with it the classes that its captures
// and promotions lead to. Each stays: 8 MB for four pieces, 17 MB with pawns.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "adjudicator/board/position.h"
#include "adjudicator/forced/label.h"
#include "adjudicator/forced/label_table.h"

namespace flagfall {

// Every position given to it must pass CheckLabellable().
class Tablebase {
 public:
  explicit Tablebase(Conduct conduct, LabellingProgress progress = nullptr);

  Label LabelOf(const Position& pos);
  // To the end of a won game. In a drawn one, a few moves that keep the draw.
  std::vector<Move> BestLine(Position pos);

 private:
  Label LookUp(const Position& pos, Conduct conduct);
  void LabelWhileCastlingRightsLast(const Position& start);

  Conduct conduct_;
  LabellingProgress progress_;
  std::unordered_map<uint64_t, std::unique_ptr<LabelTable>> tables_;
  std::unordered_map<std::string, Label> with_castling_rights_;
};

}  // namespace flagfall
