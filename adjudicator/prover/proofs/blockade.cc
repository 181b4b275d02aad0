#include "adjudicator/prover/proofs/blockade.h"

#include "adjudicator/board/variants/atomic.h"
#include "adjudicator/board/variants/king_of_the_hill.h"
#include "adjudicator/prover/proofs/flight_cover.h"
#include "adjudicator/prover/proofs/reach.h"
#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {
namespace {

bool MayMate(const Position& pos, const Reach& reach, Color winner) {
  const Color loser = Opponent(winner);
  const Reach::Side& attackers = reach.sides[winner];
  const Bitboard loser_king = pos.Men(loser, kKing);
  const Bitboard walls = reach.never_moves & ~loser_king;
  // An Atomic king cannot capture: it guards nothing, and any man at all bars its way.
  const bool atomic = pos.variant == Variant::kAtomic;
  const Bitboard closed = (atomic ? walls : walls & pos.Men(loser)) | attackers.always_attacks;
  const Bitboard never_closed =
      ~closed & ~attackers.may_attack & ~reach.sides[loser].MayStandBesidesKing() &
      ~(atomic ? attackers.MayStandBesidesKing() : KingSetAttacks(attackers.may_stand[kKing]));
  const Bitboard checked =
      atomic ? reach.MayBeCheckedOn(Opponent(winner)) : reach.MayBeCheckedAnewOn(Opponent(winner));
  const Bitboard candidates = checked & ~KingSetAttacks(never_closed);
  if (!candidates) return false;
  // With a queen at large the closer look below would hardly ever say otherwise.
  if (Count(attackers.may_stand[kQueen] & candidates) > 8) return true;
  FlightCover cover(winner, walls);
  for (Square square : Squares(pos.Occupied() & ~walls & ~(atomic ? pos.Men(kKing) : loser_king))) {
    const Regions regions = reach.RegionsOf(pos, square);
    if (pos.ColorAt(square) == winner) cover.AddAttacker(regions);
    if (pos.ColorAt(square) == loser || atomic) cover.AddBlocker(Anywhere(regions));
  }
  for (Square king : Squares(candidates)) {
    const Bitboard flights = KingAttacks(king) & ~closed;
    // Once the kings part, a man that never moves can give check in Atomic.
    const bool checked_by_wall = Has(attackers.always_attacks, king);
    if (checked_by_wall ? cover.MayClose(king, flights) : cover.MayCheckAndClose(king, flights))
      return true;
  }
  return false;
}

bool MayExplodeKing(const Reach& reach, Color winner) {
  return KingSetAttacks(reach.sides[winner].may_capture_on) &
         reach.sides[Opponent(winner)].may_stand[kKing];
}

// The men of `side` that no enemy can ever attack.
Bitboard NeverTaken(const Position& pos, const Reach& reach, Color side) {
  Bitboard danger = reach.sides[Opponent(side)].may_capture_on;
  if (pos.en_passant != kNoSquare) danger |= Forward(Opponent(pos.turn), Bit(pos.en_passant));
  Bitboard safe = 0;
  for (Square square : Squares(pos.Men(side) & ~danger)) {
    if (!(Anywhere(reach.RegionsOf(pos, square)) & danger)) safe |= Bit(square);
  }
  return safe;
}

// Antichess. A piece without a move has a friend on every neighbouring square, each without a move
// itself. Returns the squares where a piece of `side` may be in that state, by role.
Regions MayBeSmothered(const Position& pos, const Reach& reach, Color side) {
  const Reach::Side& ours = reach.sides[side];
  const Bitboard walls = reach.never_moves & pos.Men(side);
  const int other_movers = Count(pos.Men(side) & ~walls) - 1;
  Regions smothered = ours.may_stand;
  // Queens stand in for every promotion; a bishop or a rook has fewer neighbours.
  smothered[kBishop] |= smothered[kQueen];
  smothered[kRook] |= smothered[kQueen];
  for (bool shrank = true; shrank;) {
    shrank = false;
    const Bitboard friends = Anywhere(smothered);
    for (Role role : {kKnight, kBishop, kRook, kQueen, kKing}) {
      for (Square square : Squares(smothered[role] & ~walls)) {
        const Bitboard neighbours = Steps(role, Bit(square)) & ~walls;
        if ((neighbours & ~friends) || Count(neighbours) > other_movers) {
          smothered[role] ^= Bit(square);
          shrank = true;
        }
      }
    }
  }
  return smothered;
}

bool MayWinAntichess(const Position& pos, const Reach& reach, Color winner) {
  const Bitboard survivors = NeverTaken(pos, reach, winner) & ~pos.Men(kPawn);
  if (!survivors) return true;
  const Regions smothered = MayBeSmothered(pos, reach, winner);
  for (Square square : Squares(survivors)) {
    const Role role = pos.RoleAt(square);
    if (!(reach.RegionsOf(pos, square)[role] & smothered[role])) return false;
  }
  return true;
}

bool MayWin(const Position& pos, const Reach& reach, Color winner) {
  switch (pos.variant) {
    case Variant::kKingOfTheHill:
      if (reach.sides[winner].may_stand[kKing] & KingOfTheHill::kHill) return true;
      break;
    case Variant::kThreeCheck:
      return reach.MayBeCheckedAnewOn(Opponent(winner));
    case Variant::kAntichess:
      return MayWinAntichess(pos, reach, winner);
    case Variant::kAtomic:
      if (MayExplodeKing(reach, winner)) return true;
      break;
    case Variant::kHorde:
      if (winner == kBlack) return !NeverTaken(pos, reach, kWhite);
      break;
    case Variant::kCrazyhouse:  // A capture would lead to a drop.
      if (reach.sides[kWhite].may_capture_on | reach.sides[kBlack].may_capture_on) return true;
      break;
    default:
      break;
  }
  return MayMate(pos, reach, winner);
}

}  // namespace

bool MayBeBlocked(const Position& pos, Color winner) {
  if (pos.variant == Variant::kAntichess || (pos.variant == Variant::kHorde && winner == kBlack))
    return true;
  return !(UnopposedPawns(pos, winner) & Forward(Opponent(winner), ~pos.Occupied()));
}

bool LooksBlocked(const Position& pos, Color winner) {
  if (pos.variant == Variant::kAntichess) {
    return !(pos.Men(Opponent(winner)) & ~pos.Men(kPawn) & ~pos.Men(kBishop));
  }
  if (!(Forward(kWhite, pos.Men(kWhite, kPawn)) & pos.Men(kBlack, kPawn))) return false;
  // A knight, rook or queen that is not shut in will as a rule get through or be taken.
  const Bitboard empty = ~pos.Occupied();
  if (Several(Steps(kKnight, pos.Men(kKnight)) & empty) ||
      Several(Steps(kRook, pos.StraightSliders()) & empty)) {
    return false;
  }
  return MayBeBlocked(pos, winner);
}

std::optional<BlockadeProof> ProveBlockade(const Position& pos, Color winner) {
  if (pos.variant == Variant::kRacingKings || pos.HasPocket(kWhite) || pos.HasPocket(kBlack)) {
    return std::nullopt;
  }
  // Only a composed Atomic position leaves a king to be taken.
  if (pos.variant == Variant::kAtomic && Atomic::Checkers(pos, Opponent(pos.turn)))
    return std::nullopt;
  const Reach reach = FindReach(pos);
  if (MayWin(pos, reach, winner)) return std::nullopt;
  return BlockadeProof{reach};
}

}  // namespace flagfall
