// Standard rules on a board of fewer files or ranks, with a1 in its corner and no castling.
#pragma once

#include "adjudicator/board/variants/standard.h"

namespace flagfall {

struct SmallBoard : Standard {
  static Bitboard Playable(const Position& pos) { return pos.Playable(); }
  static Bitboard PromotionRank(const Position& pos) { return kRank1 | RankMask(pos.ranks - 1); }
  static Bitboard DoubleStepRanks(const Position& pos) {
    return RankMask(pos.turn == kWhite ? 1 : pos.ranks - 2);
  }

  template <typename Sink>
  static void Generate(const Position& pos, Sink& sink) {
    EmitOrthodoxMoves<SmallBoard>(pos, sink);
  }
};

}  // namespace flagfall
