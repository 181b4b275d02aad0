#include "adjudicator/prover/proofs/blockade.h"

#include "adjudicator/board/variants/atomic.h"
#include "adjudicator/board/variants/king_of_the_hill.h"
#include "adjudicator/prover/proofs/mate_test.h"
#include "adjudicator/prover/proofs/reach.h"
#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {
namespace {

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

}  // namespace

bool MayWinWithin(const Position& pos, const Reach& reach, Color winner, Bitboard lost,
                  Scrutiny& scrutiny) {
  // A capture would lead to a drop, which the reach does not allow for.
  if (pos.traits().drops &&
      (pos.HasPocket(kWhite) || pos.HasPocket(kBlack) || reach.sides[kWhite].may_capture_on ||
       reach.sides[kBlack].may_capture_on)) {
    return true;
  }
  const auto may_mate = [&] { return MayMateWithin(pos, reach, winner, lost, scrutiny); };
  switch (pos.WayOf(winner)) {
    case WayToWin::kMate:
      return may_mate();
    case WayToWin::kMateOrHill:
      return (reach.sides[winner].may_stand[kKing] & KingOfTheHill::kHill) || may_mate();
    case WayToWin::kMateOrChecks:
      return reach.MayBeCheckedAnewOn(Opponent(winner));
    case WayToWin::kMateOrExplosion:
      return MayExplodeKing(reach, winner) || may_mate();
    case WayToWin::kCaptureAll:
      return !NeverTaken(pos, reach, Opponent(winner));
    case WayToWin::kRunOutOfMoves:
      return MayWinAntichess(pos, reach, winner);
    case WayToWin::kRace:
      break;
  }
  return true;
}

bool MayBeBlocked(const Position& pos, Color winner) {
  const WayToWin way = pos.WayOf(winner);
  if (way == WayToWin::kRunOutOfMoves || way == WayToWin::kCaptureAll) return true;
  return !(UnopposedPawns(pos, winner) & Forward(Opponent(winner), ~pos.Occupied()));
}

bool LooksBlocked(const Position& pos, Color winner) {
  if (pos.WayOf(winner) == WayToWin::kRunOutOfMoves) {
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
  Scrutiny none;
  return ProveBlockade(pos, winner, none);
}

std::optional<BlockadeProof> ProveBlockade(const Position& pos, Color winner, Scrutiny& scrutiny) {
  if (!kReachIsSoundIn.Has(pos.variant) || pos.HasPocket(kWhite) || pos.HasPocket(kBlack)) {
    return std::nullopt;
  }
  // Only a composed Atomic position leaves a king to be taken.
  if (pos.traits().explosions && Atomic::Checkers(pos, Opponent(pos.turn))) return std::nullopt;
  const Reach reach = FindReach(pos);
  if (MayWinWithin(pos, reach, winner, 0, scrutiny)) return std::nullopt;
  return BlockadeProof{reach};
}

}  // namespace flagfall
