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

// A guess: a king can walk to the only enemy pawn in front of one of its own, which then promotes.
bool DoesKingBreakIn(const Position& pos, Color color) {
  const Color enemy = Opponent(color);
  const Bitboard obstacles = pos.Occupied() & ~pos.Men(kKing);
  const Bitboard first = Forward(color, FloodForward(color, pos.Men(color, kPawn), ~obstacles));
  const Bitboard not_last = FileAhead(enemy, obstacles);
  const Bitboard prey = pos.Men(enemy, kPawn) & first & ~not_last;
  const Bitboard guarded = ContactAttacks(pos, enemy, pos.Men(enemy) & ~pos.Men(kKing));
  const Bitboard open = (~pos.Occupied() | (prey & ~KingAttacks(pos.King(enemy)))) & ~guarded;
  return (prey & open) && (Flood(kKing, pos.Men(color, kKing), open) & prey);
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

std::optional<BlockadeProof> ProveBlockade(const Position& pos, Color winner) {
  Scrutiny none;
  return ProveBlockade(pos, winner, none);
}

std::optional<BlockadeProof> ProveBlockade(const Position& pos, Color winner, Scrutiny& scrutiny) {
  if (const std::optional<Reach> wall = FindPawnWall(pos)) return BlockadeProof{*wall};
  if (!kReachIsSoundIn.Has(pos.variant) || pos.HasPocket(kWhite) || pos.HasPocket(kBlack)) {
    return std::nullopt;
  }
  // Only a composed Atomic position leaves a king to be taken.
  if (pos.traits().explosions && Atomic::Checkers(pos, Opponent(pos.turn))) return std::nullopt;
  if (scrutiny.steps_left == 0 && kStandardChess.Has(pos.variant) && DoesKingBreakIn(pos, winner)) {
    return std::nullopt;
  }
  const Reach reach = FindReach(pos);
  if (MayWinWithin(pos, reach, winner, 0, scrutiny)) return std::nullopt;
  return BlockadeProof{reach};
}

}  // namespace flagfall
