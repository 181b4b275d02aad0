// Atomic: a capture explodes, and blowing up the enemy king wins.
#pragma once

#include "adjudicator/board/variants/standard.h"

namespace flagfall {

struct Atomic : Standard {
  static constexpr VariantTraits kTraits = TraitsOf(Variant::kAtomic);

  // Taking one of two touching kings would destroy both, so neither is in check.
  static Bitboard Checkers(const Position& pos, Color color) {
    if (!Several(pos.Men(kKing))) return 0;
    const Square king = pos.King(color);
    if (KingAttacks(king) & pos.Men(kKing)) return 0;
    return pos.NonKingAttackers(king, Opponent(color), pos.Occupied());
  }

  static Ending SuddenEnding(const Position& pos) {
    if (Several(pos.Men(kKing))) return {};
    return {Ending::kVariantWin, pos.Men(kWhite, kKing) ? kWhite : kBlack};
  }

  // The squares that a capture empties.
  static Bitboard Blast(const Position& pos, Move move) {
    const Square victim = move.kind == MoveKind::kEnPassant ? EnPassantVictim(move) : move.to;
    return Bit(move.from) | Bit(move.to) | Bit(victim) | (KingAttacks(move.to) & ~pos.Men(kPawn));
  }

  template <typename Sink>
  static void Generate(const Position& pos, Sink& sink) {
    const Color us = pos.turn;
    const Color them = Opponent(us);
    const Square king = pos.King(us);
    const Bitboard sheltered = KingAttacks(pos.King(them));
    const Bitboard quiet = ~pos.Occupied() & sink.to_mask;
    EmitSafeMoves<Atomic>(pos, king, Has(sheltered, king) ? KingThreats{} : ThreatsTo(pos, king),
                          quiet, sink);
    if (sink.Satisfied()) return;
    if (Has(sink.from_mask, king)) {
      const Bitboard attacked = pos.AttackMap(them, pos.Occupied() ^ Bit(king));
      sink.Add(kKing, king, KingAttacks(king) & quiet & (sheltered | ~attacked));
      EmitCastling(pos, king, sheltered, sink);
    }
    MoveList captures;
    EmitMoves<Atomic>(pos, pos.Men(us) & sink.from_mask, pos.Men(them) & sink.to_mask, captures);
    for (Move move : captures) {
      if (SurvivesCapture(pos, move)) sink.Add(move);
    }
    EmitEnPassant(pos, sink, [&](Move move) { return SurvivesCapture(pos, move); });
  }

  static void Apply(Position& pos, Move move) {
    const Bitboard blast = pos.IsCapture(move) ? Blast(pos, move) : 0;
    Standard::Apply(pos, move);
    if (!blast) return;
    pos.Remove(blast);
    RevokeCastling(pos, blast);
    for (Color color : kColors) {
      if (!pos.Men(color, kKing)) pos.castling_files[color] = 0;
    }
  }

 private:
  static bool SurvivesCapture(const Position& pos, Move move) {
    const Bitboard blast = Blast(pos, move);
    const Square king = pos.King(pos.turn);
    if (Has(blast, king)) return false;
    if ((blast | KingAttacks(king)) & pos.Men(Opponent(pos.turn), kKing)) return true;
    return !pos.NonKingAttackers(king, Opponent(pos.turn), pos.Occupied() & ~blast);
  }
};

}  // namespace flagfall
