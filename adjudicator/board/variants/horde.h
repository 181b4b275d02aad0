// Horde: White has no king and must mate; Black wins by taking every white man.
#pragma once

#include "adjudicator/board/variants/standard.h"

namespace flagfall {

struct Horde : Standard {
  static constexpr VariantTraits kTraits = TraitsOf(Variant::kHorde);

  static Bitboard DoubleStepRanks(const Position& pos) {
    return pos.turn == kWhite ? RankMask(0) | RankMask(1) : RankMask(6);
  }

  static Bitboard Checkers(const Position& pos, Color color) {
    return color == kWhite ? 0 : Standard::Checkers(pos, color);
  }

  static Ending SuddenEnding(const Position& pos) {
    return {pos.Men(kWhite) ? Ending::kNone : Ending::kVariantWin, kBlack};
  }

  template <typename Sink>
  static void Generate(const Position& pos, Sink& sink) {
    if (pos.turn == kBlack) {
      Standard::Generate(pos, sink);
      return;
    }
    EmitMoves<Horde>(pos, pos.Men(kWhite) & sink.from_mask, ~pos.Men(kWhite) & sink.to_mask, sink);
    EmitEnPassant(pos, sink, [](Move /*move*/) { return true; });
  }
};

}  // namespace flagfall
