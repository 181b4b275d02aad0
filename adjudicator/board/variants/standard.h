// Standard chess, Chess960 and From Position. Every other variant's policy derives from this one
// and hides only what differs.
#pragma once

#include <array>
#include <cassert>
#include <limits>

#include "adjudicator/board/movegen.h"
#include "adjudicator/board/position.h"

namespace flagfall {

struct Standard {
  static constexpr VariantTraits kTraits = TraitsOf(Variant::kStandard);
  static constexpr std::array<Role, 4> kPromotions = {kQueen, kKnight, kRook, kBishop};

  static constexpr Bitboard Playable(const Position& /*pos*/) { return kAllSquares; }
  // For the side to move.
  static constexpr Bitboard PromotionRank(const Position& /*pos*/) { return kBackRanks; }
  static Bitboard DoubleStepRanks(const Position& pos) { return RelativeRankMask(pos.turn, 1); }

  // The men that give check to `color`.
  static Bitboard Checkers(const Position& pos, Color color) {
    return pos.Attackers(pos.King(color), Opponent(color), pos.Occupied());
  }

  // An ending that stands whether or not there is a move. The functions below assume none.
  static constexpr Ending SuddenEnding(const Position& /*pos*/) { return {}; }

  template <typename Sink>
  static void Generate(const Position& pos, Sink& sink) {
    EmitOrthodoxMoves<Standard>(pos, sink);
  }

  // What it means for the side to move to have no move.
  static Ending Immobile(const Position& pos, bool in_check) {
    return {in_check ? Ending::kCheckmate : Ending::kStalemate, Opponent(pos.turn)};
  }

  static void Apply(Position& pos, Move move) {
    const Color us = pos.turn;
    const Color them = Opponent(us);
    const Role mover = MoverOf(move);
    const Bitboard from = Bit(move.from);
    const Bitboard to = Bit(move.to);
    assert(move.kind == MoveKind::kDrop ? !(pos.Occupied() & to)
                                        : (pos.Men(us, mover) & from) != 0);
    pos.halfmove_clock += pos.halfmove_clock != std::numeric_limits<uint16_t>::max();
    pos.move_number += us;
    pos.en_passant = kNoSquare;
    pos.turn = them;
    if (move.kind == MoveKind::kCastling) [[unlikely]] {
      const CastlingSquares targets = CastlingTargets(move.from, move.to);
      pos.Remove(from | to);
      pos.Put(us, kKing, targets.king);
      pos.Put(us, kRook, targets.rook);
      pos.castling_files[us] = 0;
      return;
    }
    if (pos.by_color[them] & to) {
      pos.Remove(to);
      pos.halfmove_clock = 0;
    }
    pos.by_color[us] = (pos.by_color[us] & ~from) | to;
    pos.by_role[mover] &= ~from;
    pos.by_role[move.role] |= to;
    if (mover == kPawn) FinishPawnMove(pos, move, us);
    if (pos.castling_files[kWhite] | pos.castling_files[kBlack]) {
      if (mover == kKing) pos.castling_files[us] = 0;
      RevokeCastling(pos, from | to);
    }
  }

 protected:
  static void RevokeCastling(Position& pos, Bitboard disturbed) {
    pos.castling_files[kWhite] &= ~disturbed;
    pos.castling_files[kBlack] &= ~(disturbed >> 56);
  }

 private:
  static void FinishPawnMove(Position& pos, Move move, Color us) {
    pos.halfmove_clock = 0;
    if (move.kind == MoveKind::kEnPassant) {
      pos.Remove(Bit(EnPassantVictim(move)));
    } else if (move.to - move.from == 2 * ForwardStep(us) && RelativeRank(us, move.from) != 0) {
      // The horde's double step from the first rank cannot be taken en passant.
      const Square passed = Shifted(move.from, ForwardStep(us));
      if (PawnAttacks(us, passed) & pos.Men(Opponent(us), kPawn)) pos.en_passant = passed;
    }
  }
};

}  // namespace flagfall
