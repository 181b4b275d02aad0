#include "adjudicator/board/setup.h"

#include <cassert>

#include "adjudicator/base/status.h"
#include "adjudicator/board/board.h"

namespace flagfall {
namespace {

bool HasRightKings(const Position& setup) {
  const int white = Count(setup.Men(kWhite, kKing));
  const int black = Count(setup.Men(kBlack, kKing));
  const VariantTraits& traits = setup.traits();
  if (!traits.HasRoyalKings()) return true;
  // One of them may have been blown up.
  if (traits.explosions) return white <= 1 && black <= 1 && white + black > 0;
  return white == int{traits.royal_king[kWhite]} && black == int{traits.royal_king[kBlack]};
}

Bitboard MisplacedPawns(const Position& setup) {
  if (!setup.traits().pawns) return setup.Men(kPawn);
  const Bitboard allowed = setup.traits().IsHorde(kWhite) ? setup.Men(kWhite) & kRank1 : 0;
  return setup.Men(kPawn) & (kRank1 | RankMask(setup.ranks - 1)) & ~allowed;
}

uint8_t PossibleCastlingFiles(const Position& setup, Color color) {
  const Bitboard king = setup.Men(color, kKing) & RelativeRankMask(color, 0);
  if (!king || setup.IsSmallBoard() || !setup.traits().castling) return 0;
  // Even a promoted rook keeps its right, and so do two on one wing, although no game leads there.
  return (setup.CastlingRooks(color) & setup.Men(color, kRook)) >> (56 * color);
}

bool IsPossibleEnPassant(const Position& setup) {
  const Color us = setup.turn;
  const Color them = Opponent(us);
  if (setup.en_passant == kNoSquare) return false;
  if (RankOf(setup.en_passant) != (us == kWhite ? setup.ranks - 3 : 2)) return false;
  const Bitboard passed = Bit(setup.en_passant);
  return (Forward(them, passed) & setup.Men(them, kPawn)) &&
         !((passed | Forward(us, passed)) & setup.Occupied()) &&
         (PawnSetAttacks(them, passed) & setup.Men(us, kPawn));
}

absl::Status WrongKings(const Position& setup) {
  return Invalid(
      setup.traits().HasHorde() ? "Horde needs one black king and no white king"
                                : "each side needs exactly one king",
      ", but White has ", Count(setup.Men(kWhite, kKing)), " and Black has ",
      Count(setup.Men(kBlack, kKing)),
      setup.variant == Variant::kStandard ? "; for Antichess or Horde, name the variant" : "");
}

}  // namespace

SetupFault FindSetupFault(const Position& setup) {
  if (!HasRightKings(setup)) return SetupFault::kKings;
  if (MisplacedPawns(setup)) return SetupFault::kMisplacedPawn;
  // In Atomic taking the king is a move like any other, so such a position can be played on.
  if (!setup.traits().explosions && Checkers(setup, Opponent(setup.turn))) {
    return SetupFault::kOpponentInCheck;
  }
  return SetupFault::kNone;
}

absl::StatusOr<Position> Validate(Position setup) {
  assert(setup.IsConsistent());
  switch (FindSetupFault(setup)) {
    case SetupFault::kKings:
      return WrongKings(setup);
    case SetupFault::kMisplacedPawn: {
      const Square pawn = First(MisplacedPawns(setup));
      return Invalid("a pawn cannot stand on ", std::string(1, 'a' + FileOf(pawn)),
                     RankOf(pawn) + 1, setup.traits().pawns ? "" : ": Racing Kings has no pawns");
    }
    case SetupFault::kOpponentInCheck:
      return Invalid(setup.turn == kWhite ? "Black is in check although White is to move"
                                          : "White is in check although Black is to move");
    case SetupFault::kNone:
      break;
  }
  for (Color color : kColors) setup.castling_files[color] = PossibleCastlingFiles(setup, color);
  if (!IsPossibleEnPassant(setup)) setup.en_passant = kNoSquare;
  return setup;
}

}  // namespace flagfall
