#include "adjudicator/prover/proofs/blockade.h"

#include <algorithm>

#include "adjudicator/board/variants/atomic.h"
#include "adjudicator/board/variants/king_of_the_hill.h"
#include "adjudicator/prover/proofs/flight_cover.h"
#include "adjudicator/prover/proofs/mate_builder.h"
#include "adjudicator/prover/proofs/reach.h"
#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {
namespace {

// The squares on which the loser's king may be checked with no flight that nothing ever closes.
Bitboard MatingSquares(const Position& pos, const Reach& reach, Color winner, Bitboard closed) {
  const Color loser = Opponent(winner);
  const Reach::Side& attackers = reach.sides[winner];
  const bool atomic = pos.traits().explosions;
  const Bitboard never_closed =
      ~closed & ~attackers.may_attack & ~reach.sides[loser].MayStandBesidesKing() &
      ~(atomic ? attackers.MayStandBesidesKing() : KingSetAttacks(attackers.may_stand[kKing]));
  // In Atomic a piece that never moves gives check when the winner's king steps away. That is no
  // mate, since the square it left is safe beside it. Only castling takes it further.
  const Bitboard checked = atomic && pos.castling_files[winner] ? reach.MayBeCheckedOn(loser)
                                                                : reach.MayBeCheckedAnewOn(loser);
  return checked & ~KingSetAttacks(never_closed);
}

bool MayMate(const Position& pos, const Reach& reach, Color winner, Bitboard lost,
             Scrutiny& scrutiny) {
  const Color loser = Opponent(winner);
  const Reach::Side& attackers = reach.sides[winner];
  const Bitboard loser_king = pos.Men(loser, kKing);
  const Bitboard walls = reach.never_moves & ~loser_king;
  // An Atomic king cannot capture: it guards nothing, and any piece at all bars its way.
  const bool atomic = pos.traits().explosions;
  const Bitboard closed = (atomic ? walls : walls & pos.Men(loser)) | attackers.always_attacks;
  const Bitboard candidates = MatingSquares(pos, reach, winner, closed);
  if (!candidates) return false;
  // With a queen at large and something to support her, a closer look would be wasted.
  const bool looks_closely = scrutiny.steps_left > 0;
  if (Count(attackers.may_stand[kQueen] & candidates) > 8 &&
      (!looks_closely || Count(pos.Men(winner) & ~walls & ~lost) > 2)) {
    return true;
  }
  FlightCover cover(winner, walls);
  MateBuilder builder(winner, scrutiny.steps_left);
  for (Square square : Squares(pos.Occupied() & ~walls & ~loser_king & ~lost)) {
    const Regions regions = reach.RegionsOf(pos, square);
    if (looks_closely) builder.Add(pos.ColorAt(square), regions);
    if (atomic && Has(pos.Men(kKing), square)) continue;
    if (pos.ColorAt(square) == winner) cover.AddAttacker(regions);
    if (pos.ColorAt(square) == loser || atomic) cover.AddBlocker(Anywhere(regions));
  }
  const auto may_mate_on = [&](Square king) {
    const Bitboard flights = KingAttacks(king) & ~closed;
    const bool checked_by_wall = Has(attackers.always_attacks, king);
    if (!(checked_by_wall ? cover.MayClose(king, flights) : cover.MayCheckAndClose(king, flights)))
      return false;
    if (!looks_closely) return true;
    Position fixed = pos;
    fixed.Remove(~walls);
    fixed.Put(loser, kKing, king);
    return builder.MayMate(fixed, {.by_fixed_piece = checked_by_wall, .through = kAllSquares});
  };
  bool found = false;
  // A mate is likeliest in a corner.
  for (Bitboard squares : {kCorners, kEdges & ~kCorners, ~kEdges}) {
    for (Square king : Squares(candidates & squares)) found = found || may_mate_on(king);
  }
  scrutiny.steps_left = std::max(0, scrutiny.steps_left - builder.steps());
  return found;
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

}  // namespace

bool MayWinWithin(const Position& pos, const Reach& reach, Color winner, Bitboard lost,
                  Scrutiny& scrutiny) {
  // A capture would lead to a drop, which the reach does not allow for.
  if (pos.traits().drops &&
      (pos.HasPocket(kWhite) || pos.HasPocket(kBlack) || reach.sides[kWhite].may_capture_on ||
       reach.sides[kBlack].may_capture_on)) {
    return true;
  }
  const auto may_mate = [&] { return MayMate(pos, reach, winner, lost, scrutiny); };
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
