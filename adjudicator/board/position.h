// A position: a small value that is copied to make a move.
//
// The fields are open so that readers and generators can fill them in. Everything that takes a
// Position trusts it, so one built by hand goes through Validate() in setup.h first.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <cstring>

#include "adjudicator/board/attacks.h"
#include "adjudicator/board/bitboard.h"
#include "adjudicator/board/traits.h"
#include "adjudicator/board/types.h"

namespace flagfall {

// For small arrays. Their == becomes a call of memcmp, and this a few instructions.
template <typename Array>
bool SameBytes(const Array& a, const Array& b) {
  return std::memcmp(&a, &b, sizeof a) == 0;
}

struct Position {
  std::array<Bitboard, 2> by_color{};
  std::array<Bitboard, 6> by_role{};
  Bitboard promoted = 0;                            // Crazyhouse: men that were pawns.
  std::array<std::array<uint8_t, 5>, 2> pockets{};  // Crazyhouse: by colour and role.
  std::array<uint8_t, 2> checks_needed{3, 3};       // Three-check.
  std::array<uint8_t, 2> castling_files{};          // A bit for each rook that may castle.
  // Set when an enemy pawn stands ready to capture; the capture may still be illegal.
  Square en_passant = kNoSquare;
  Color turn = kWhite;
  Variant variant = Variant::kStandard;
  uint8_t files = 8;  // Fewer than eight only for best-play analysis.
  uint8_t ranks = 8;
  uint16_t halfmove_clock = 0;  // Half-moves since a capture or pawn move.
  uint16_t move_number = 1;

  const VariantTraits& traits() const { return TraitsOf(variant); }
  WayToWin WayOf(Color color) const { return traits().way_to_win[color]; }

  Bitboard Occupied() const { return by_color[kWhite] | by_color[kBlack]; }
  Bitboard Men(Color color) const { return by_color[color]; }
  Bitboard Men(Role role) const { return by_role[role]; }
  Bitboard Men(Color color, Role role) const { return by_color[color] & by_role[role]; }
  Bitboard DiagonalSliders() const { return by_role[kBishop] | by_role[kQueen]; }
  Bitboard StraightSliders() const { return by_role[kRook] | by_role[kQueen]; }
  // Only for a side that has a king.
  Square King(Color color) const {
    assert(Men(color, kKing));
    return First(Men(color, kKing));
  }

  Role RoleAt(Square square) const {
    for (Role role : kRoles) {
      if (Has(by_role[role], square)) return role;
    }
    return kNoRole;
  }
  // Only for an occupied square.
  Color ColorAt(Square square) const { return Has(by_color[kBlack], square) ? kBlack : kWhite; }

  bool IsSmallBoard() const { return files != 8 || ranks != 8; }
  Bitboard Playable() const { return (kFileA >> (64 - 8 * ranks)) * ((1U << files) - 1); }

  Bitboard CastlingRooks(Color color) const {
    return Bitboard{castling_files[color]} << (56 * color);
  }
  bool HasPocket(Color color) const { return !SameBytes(pockets[color], {}); }

  // For assertions: each piece has one colour and one role, and the marks lie on pieces.
  bool IsConsistent() const {
    Bitboard seen = 0;
    for (Bitboard pieces : by_role) {
      if (seen & pieces) return false;
      seen |= pieces;
    }
    return seen == Occupied() && !(by_color[kWhite] & by_color[kBlack]) && !(promoted & ~seen);
  }

  void Put(Color color, Role role, Square square) {
    assert(!Has(Occupied(), square));
    by_color[color] |= Bit(square);
    by_role[role] |= Bit(square);
  }
  void Remove(Bitboard squares) {
    for (Bitboard& men : by_color) men &= ~squares;
    for (Bitboard& men : by_role) men &= ~squares;
  }

  // The men of `by`, kings aside, that would attack `square` were the occupancy `occupied`.
  Bitboard NonKingAttackers(Square square, Color by, Bitboard occupied) const {
    const Bitboard men = by_color[by] & occupied;
    Bitboard attackers = (PawnAttacks(Opponent(by), square) & by_role[kPawn]) |
                         (KnightAttacks(square) & by_role[kKnight]);
    if (BishopRays(square) & DiagonalSliders() & men) {
      attackers |= BishopAttacks(square, occupied) & DiagonalSliders();
    }
    if (RookRays(square) & StraightSliders() & men) {
      attackers |= RookAttacks(square, occupied) & StraightSliders();
    }
    return attackers & men;
  }
  Bitboard Attackers(Square square, Color by, Bitboard occupied) const {
    return NonKingAttackers(square, by, occupied) | (KingAttacks(square) & Men(by, kKing));
  }

  // Every square that `by` attacks. Pinned men count: they still guard against a king.
  Bitboard AttackMap(Color by, Bitboard occupied) const {
    const Bitboard men = by_color[by];
    Bitboard map = PawnSetAttacks(by, men & by_role[kPawn]) | KingSetAttacks(men & by_role[kKing]) |
                   KnightSetAttacks(men & by_role[kKnight]);
    for (Square from : Squares(men & DiagonalSliders())) map |= BishopAttacks(from, occupied);
    for (Square from : Squares(men & StraightSliders())) map |= RookAttacks(from, occupied);
    return map;
  }

  // The sliders of `by` that would attack `square` on an empty board.
  Bitboard Snipers(Square square, Color by) const {
    return by_color[by] &
           ((BishopRays(square) & DiagonalSliders()) | (RookRays(square) & StraightSliders()));
  }

  // The men of either colour that stand alone between `square` and a slider of `by`.
  Bitboard Shields(Square square, Color by) const {
    Bitboard shields = 0;
    for (Square sniper : Squares(Snipers(square, by))) {
      const Bitboard between = Between(square, sniper) & Occupied();
      if (!Several(between)) shields |= between;
    }
    return shields;
  }

  bool IsCapture(Move move) const {
    return Has(by_color[Opponent(turn)], move.to) || move.kind == MoveKind::kEnPassant;
  }

  // Equal in everything but the two counters.
  bool SameState(const Position& other) const {
    Bitboard differences = (Men(kWhite) ^ other.Men(kWhite)) | (promoted ^ other.promoted);
    for (Role role : kRoles) differences |= Men(role) ^ other.Men(role);
    return !differences && turn == other.turn && en_passant == other.en_passant &&
           SameBytes(castling_files, other.castling_files) &&
           SameBytes(checks_needed, other.checks_needed) && SameBytes(pockets, other.pockets);
  }

  friend bool operator==(const Position&, const Position&) = default;
};

// The same men with the other side to move. The counters stay as they are.
inline Position AfterPassing(const Position& pos) {
  Position next = pos;
  next.turn = Opponent(pos.turn);
  next.en_passant = kNoSquare;
  return next;
}

}  // namespace flagfall
