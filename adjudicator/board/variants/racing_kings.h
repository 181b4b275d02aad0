// Racing Kings: the first king on the eighth rank wins, and no move may give check.
#pragma once

#include "adjudicator/board/variants/standard.h"

namespace flagfall {

struct RacingKings : Standard {
  static constexpr VariantTraits kTraits = TraitsOf(Variant::kRacingKings);

  // Black, who started second, gets one move to equalise.
  static Ending SuddenEnding(const Position& pos) {
    const Bitboard arrived = pos.Men(kKing) & kRank8;
    if (!arrived) return {};
    if (Several(arrived)) return {Ending::kVariantDraw};
    if (arrived & pos.Men(kBlack)) return {Ending::kVariantWin, kBlack};
    if (pos.turn == kBlack && (KingAttacks(pos.King(kBlack)) & kRank8)) {
      MaskedMoveList equalisers(pos.Men(kKing), kRank8);
      Generate(pos, equalisers);
      if (!equalisers.empty()) return {};
    }
    return {Ending::kVariantWin, kWhite};
  }

  template <typename Sink>
  static void Generate(const Position& pos, Sink& sink) {
    const Square rival = pos.King(Opponent(pos.turn));
    WithoutChecks<Sink> filter{
        {}, sink, sink.from_mask, sink.to_mask, pos, rival, pos.Shields(rival, pos.turn)};
    EmitOrthodoxMoves<Standard>(pos, filter);
  }

 private:
  // The variant has no pawns and no castling, so only piece moves are passed on.
  template <typename Sink>
  struct WithoutChecks : MoveSink {
    Sink& sink;
    Bitboard from_mask;
    Bitboard to_mask;
    const Position& pos;
    Square rival;
    Bitboard shields;

    void Add(Role role, Square from, Bitboard targets) {
      if (Has(shields, from)) targets &= LineThrough(rival, from);
      sink.Add(role, from, targets & ~Attacks(role, pos.turn, rival, pos.Occupied() ^ Bit(from)));
    }
    void Add(Move /*move*/) {}
    void AddPawns(Bitboard /*targets*/, int /*step*/) {}
    void AddPromotions(Bitboard /*targets*/, int /*step*/, Role /*role*/) {}
    bool Satisfied() const { return sink.Satisfied(); }
  };
};

}  // namespace flagfall
