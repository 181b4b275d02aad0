// An invariant of all future play: which men stay put, and where the others may go.
//
// It starts from "nothing ever moves" and gives way wherever a move contradicts that, until no
// move does. Take the first move of any game that would leave the result: all positions before it
// were within the result, so the move is one of those that were allowed for. In
// 4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 the six pawns stay, and each king keeps to its own side.
#pragma once

#include <array>
#include <optional>

#include "adjudicator/board/position.h"
#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {

// Every `may_` set is too large on purpose; `never_` and `always_` sets are too small on purpose.
struct Reach {
  struct Side {
    // By role, promoted men included. Promotions count as queens and knights, which between them
    // cover the other choices.
    Regions may_stand{};
    Bitboard may_stray = 0;   // Where a pawn may stand after it has captured.
    Bitboard may_attack = 0;  // Without the king, except in Antichess.
    Bitboard may_capture_on = 0;
    Bitboard always_attacks = 0;

    Bitboard MayStandBesidesKing() const {
      return may_stand[kPawn] | may_stand[kKnight] | may_stand[kBishop] | may_stand[kRook] |
             may_stand[kQueen];
    }
  };

  Bitboard never_moves = 0;   // Nor is ever taken.
  Bitboard never_strays = 0;  // Pawns that neither capture nor are taken while they are pawns.
  std::array<Side, 2> sides;

  // The same for the one man that now stands on `square`, promotions included.
  Regions RegionsOf(const Position& pos, Square square) const;

  Bitboard MayBeCheckedOn(Color color) const {
    return sides[color].may_stand[kKing] & sides[Opponent(color)].may_attack;
  }
  // Leaves out the attacks of pieces that never move, which no move can bring about.
  Bitboard MayBeCheckedAnewOn(Color color) const {
    return MayBeCheckedOn(color) & ~sides[Opponent(color)].always_attacks;
  }
};

// Racing Kings is missing because nobody has needed it.
inline constexpr VariantSet kReachIsSoundIn =
    kStandardChess.With({Variant::kKingOfTheHill, Variant::kThreeCheck, Variant::kAntichess,
                         Variant::kAtomic, Variant::kHorde, Variant::kCrazyhouse});

// It holds only as long as nothing is dropped, and none of the pieces on `kept` is taken.
Reach FindReach(const Position& pos, Bitboard kept = 0);

// The same, only faster, for the usual blockade of standard chess: every pawn has a pawn in front
// of it, and the only other pieces are two kings that can move but never capture. No check is ever
// given there. Nothing for any other position.
std::optional<Reach> FindPawnWall(const Position& pos);

}  // namespace flagfall
