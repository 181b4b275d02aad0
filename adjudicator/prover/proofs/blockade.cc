#include "adjudicator/prover/proofs/blockade.h"

#include "adjudicator/board/variants/atomic.h"
#include "adjudicator/board/variants/king_of_the_hill.h"
#include "adjudicator/material/material.h"
#include "adjudicator/prover/proofs/mate_test.h"
#include "adjudicator/prover/proofs/reach.h"
#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {
namespace {

// A captured piece is gone for good, and takes no other with it.
constexpr VariantSet kCaseSplitIsSoundIn = kStandardChess.With({Variant::kHorde});
constexpr int kMostPiecesToSplitOn = 3;
// Enough to try every check of three pieces on every square of the king.
constexpr int kStepsOfScrutiny = 20'000;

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

// False is a proof that no position within `reach` is a win, once the pieces on `lost` are gone.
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

// The proof for a winner with few pieces, by cases on which of them are still there at the mate.
//
// A pawn changes file only by capturing. So in the games in which White loses nothing, the pawn of
// Horde k7/8/2p5/8/8/4B3/6N1/8 promotes on c1, a dark square, while the mate needs a light-squared
// bishop. In the games in which White loses a piece, too little is left.
std::optional<CaseSplitProof> ProveByCases(const Position& pos, Color winner, Scrutiny& scrutiny) {
  const Bitboard pieces = pos.Men(winner) & ~pos.Men(kKing);
  if (!kCaseSplitIsSoundIn.Has(pos.variant) || pos.WayOf(winner) != WayToWin::kMate || !pieces ||
      Count(pieces) > kMostPiecesToSplitOn) {
    return std::nullopt;
  }
  CaseSplitProof proof;
  // Every subset but the empty one, with which nothing can give check.
  for (Bitboard kept = pieces; kept; kept = (kept - 1) & pieces) {
    const Bitboard lost = pieces ^ kept;
    Position poorer = pos;
    poorer.Remove(lost);
    if (lost && InsufficientMaterial(poorer, winner) != MaterialRule::kNone) continue;
    const Reach reach = FindReach(pos, kept);
    if (MayWinWithin(pos, reach, winner, lost, scrutiny)) return std::nullopt;
    proof.cases.push_back({kept, lost, reach});
  }
  return proof;
}

}  // namespace

bool MayBeBlocked(const Position& pos, Color winner) {
  const WayToWin way = pos.WayOf(winner);
  if (way == WayToWin::kRunOutOfMoves || way == WayToWin::kCaptureAll) return true;
  return !(UnopposedPawns(pos, winner) & Forward(Opponent(winner), ~pos.Occupied()));
}

std::optional<BlockadeProof> ProveBlockade(const Position& pos, Color winner) {
  Scrutiny none;
  return ProveBlockade(pos, winner, none);
}

std::optional<Proof> ProveStatically(const Position& pos, Color winner) {
  Scrutiny scrutiny{kStepsOfScrutiny};
  if (const auto proof = ProveBlockade(pos, winner, scrutiny)) return *proof;
  scrutiny = {kStepsOfScrutiny};
  return ProveByCases(pos, winner, scrutiny);
}

std::optional<Proof> ProveCutOff(const Position& pos, Color winner, bool material_changed,
                                 Budget& budget) {
  constexpr int kNodesPerReach = 2;
  constexpr int kMostPiecesWorthSplitting = 2;
  // A pawn move seldom changes what the close test finds.
  const int steps = material_changed ? kStepsOfScrutiny : 0;
  std::optional<Proof> proof;
  if (MayBeBlocked(pos, winner)) {
    Scrutiny scrutiny{steps};
    proof = ProveBlockade(pos, winner, scrutiny);
    budget.Spend(kNodesPerReach + steps - scrutiny.steps_left);
  }
  if (!proof && material_changed &&
      Count(pos.Men(winner) & ~pos.Men(kKing)) <= kMostPiecesWorthSplitting) {
    Scrutiny scrutiny{steps};
    proof = ProveByCases(pos, winner, scrutiny);
    budget.Spend(kNodesPerReach + steps - scrutiny.steps_left);
  }
  return proof;
}

}  // namespace flagfall
