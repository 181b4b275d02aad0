// Antichess: captures are compulsory, kings are ordinary men, and having no move wins.
#pragma once

#include "adjudicator/board/variants/standard.h"

namespace flagfall {

struct Antichess : Standard {
  static constexpr VariantTraits kTraits = TraitsOf(Variant::kAntichess);
  static constexpr std::array<Role, 5> kPromotions = {kQueen, kKnight, kRook, kBishop, kKing};

  static constexpr Bitboard Checkers(const Position& /*pos*/, Color /*color*/) { return 0; }

  static Ending SuddenEnding(const Position& pos) {
    for (Color color : {pos.turn, Opponent(pos.turn)}) {
      if (!pos.Men(color)) return {Ending::kVariantWin, color};
    }
    return {};
  }

  static bool MustCapture(const Position& pos) {
    return pos.en_passant != kNoSquare ||
           (pos.AttackMap(pos.turn, pos.Occupied()) & pos.Men(Opponent(pos.turn)));
  }

  template <typename Sink>
  static void Generate(const Position& pos, Sink& sink) {
    const Bitboard movers = pos.Men(pos.turn) & sink.from_mask;
    const Bitboard targets =
        sink.to_mask & (MustCapture(pos) ? pos.Men(Opponent(pos.turn)) : ~pos.Occupied());
    EmitMoves<Antichess>(pos, movers, targets, sink);
    for (Square from : Squares(movers & pos.Men(kKing))) {
      sink.Add(kKing, from, KingAttacks(from) & targets);
    }
    EmitEnPassant(pos, sink, [](Move /*move*/) { return true; });
  }

  static Ending Immobile(const Position& pos, bool /*in_check*/) {
    return {Ending::kVariantWin, pos.turn};
  }
};

}  // namespace flagfall
