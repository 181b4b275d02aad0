#include "adjudicator/forced/unmoves.h"

namespace flagfall {

Bitboard PawnPushOrigins(const Position& pos, Square to) {
  const Color mover = Opponent(pos.turn);
  const Bitboard passed = Forward(pos.turn, Bit(to)) & ~pos.Occupied();
  const Bitboard home = mover == kWhite ? kRank1 | RankMask(1) : RankMask(pos.ranks - 2);
  const Bitboard far = Forward(pos.turn, passed) & home;
  if (pos.en_passant != kNoSquare) return Has(passed, pos.en_passant) ? far : 0;
  // Next to an enemy pawn a double step would have left a right, except from the first rank.
  const bool in_passing = PawnSetAttacks(mover, passed) & pos.Men(pos.turn, kPawn);
  return passed | (in_passing ? far & kRank1 : far);
}

}  // namespace flagfall
