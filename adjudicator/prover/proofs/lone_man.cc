#include "adjudicator/prover/proofs/lone_man.h"

#include <array>
#include <span>

#include "adjudicator/prover/proofs/flight_cover.h"
#include "adjudicator/prover/proofs/reach.h"
#include "adjudicator/prover/proofs/regions.h"

namespace flagfall {
namespace {

// Where a defender is not one step from taking the checker on `post` or from blocking its line.
Bitboard HelplessSquares(const Regions& regions, Color winner, Square king, Square post) {
  const Bitboard line = Between(king, post);
  Bitboard helpless = regions[kPawn] & ~Forward(winner, line) & ~PawnAttacks(winner, post);
  for (Role role : {kKnight, kBishop, kRook, kQueen}) {
    helpless |= regions[role] & ~Steps(role, line | Bit(post));
  }
  return helpless & ~Bit(post);
}

bool LoneManMayMate(const Position& pos, const Reach& reach, Color winner) {
  const Color loser = Opponent(winner);
  const Bitboard loser_king = pos.Men(loser, kKing);
  const Bitboard walls = reach.never_moves & ~loser_king;
  const Bitboard closed = (walls & pos.Men(loser)) | reach.sides[winner].always_attacks;
  const Regions checker = reach.RegionsOf(pos, First(pos.Men(winner) & ~pos.Men(kKing)));
  Regions escort{};
  escort[kKing] = reach.sides[winner].may_stand[kKing];
  std::array<Regions, 64> defenders;
  size_t defender_count = 0;
  Regions any_defender{};
  for (Square square : Squares(pos.Men(loser) & ~walls & ~loser_king)) {
    const Regions& regions = defenders[defender_count++] = reach.RegionsOf(pos, square);
    for (Role role : kRoles) any_defender[role] |= regions[role];
  }
  const auto may_close = [&](Square king, Square post, Bitboard flights) {
    if (flights & ~KingSetAttacks(escort[kKing]) &
        ~HelplessSquares(any_defender, winner, king, post)) {
      return false;
    }
    FlightCover cover(winner, walls);
    cover.AddAttacker(escort);
    for (const Regions& defender : std::span(defenders.data(), defender_count)) {
      cover.AddBlocker(HelplessSquares(defender, winner, king, post));
    }
    return cover.MayClose(king, flights);
  };
  for (Square king : Squares(reach.MayBeCheckedAnewOn(loser))) {
    for (Role role : kPocketRoles) {
      for (Square post : Squares(checker[role] & Attacks(role, loser, king, walls))) {
        const Bitboard flights = KingAttacks(king) & ~closed & ~Attacks(role, winner, post, walls);
        if (may_close(king, post, flights)) return true;
      }
    }
  }
  return false;
}

}  // namespace

bool HasLoneMan(const Position& pos, Color winner) {
  return (HasStandardRules(pos.variant) || (pos.variant == Variant::kHorde && winner == kWhite)) &&
         Count(pos.Men(winner) & ~pos.Men(kKing)) == 1;
}

std::optional<LonePieceProof> ProveLoneManCannotMate(const Position& pos, Color winner) {
  // Once the man is taken there is no win, so only the games in which it is not need be covered.
  const Reach reach = FindReach(pos, winner);
  if (LoneManMayMate(pos, reach, winner)) return std::nullopt;
  return LonePieceProof{First(pos.Men(winner) & ~pos.Men(kKing)), reach};
}

}  // namespace flagfall
