#include "tests/support/random_positions.h"

#include "adjudicator/board/board.h"
#include "adjudicator/board/setup.h"
#include "adjudicator/notation/fen.h"

namespace flagfall {

Square Dice::AnyOf(Bitboard set) {
  for (int skipped = Below(Count(set)); skipped > 0; --skipped) set &= set - 1;
  return First(set);
}

void PutSomewhere(Dice& dice, Color color, Role role, Bitboard region, Position& setup) {
  region &= setup.Playable() & ~setup.Occupied();
  if (role == kPawn) {
    if (setup.variant == Variant::kRacingKings) return;
    region &= ~RankMask(setup.ranks - 1);
    if (setup.variant != Variant::kHorde || color == kBlack) region &= ~kRank1;
  }
  if (region) setup.Put(color, role, dice.AnyOf(region));
}

void AddMissingKings(Dice& dice, Bitboard white_region, Bitboard black_region, Position& setup) {
  if (setup.variant == Variant::kAntichess && !dice.OneIn(3)) return;
  if (!setup.Men(kWhite, kKing) && setup.variant != Variant::kHorde) {
    PutSomewhere(dice, kWhite, kKing, white_region, setup);
  }
  if (!setup.Men(kBlack, kKing)) PutSomewhere(dice, kBlack, kKing, black_region, setup);
}

void GrantCastling(Dice& dice, Position& setup) {
  const Color color = dice.AnyColor();
  const Bitboard king = setup.Men(color, kKing);
  const Bitboard home = RelativeRankMask(color, 0) & setup.Playable();
  if (!king) return;
  const bool usual = dice.OneIn(2);
  if (!(king & home)) {
    setup.Remove(king);
    PutSomewhere(dice, color, kKing, usual ? home & FileMask(4) : home, setup);
  }
  PutSomewhere(dice, color, kRook, usual ? home & kCorners : home, setup);
  setup.castling_files[color] = 0xff;
}

void GrantEnPassant(Dice& dice, Position& setup) {
  const Color us = setup.turn;
  const Color them = Opponent(us);
  const Bitboard rank = RelativeRankMask(us, 4);
  const Bitboard standing = setup.Men(them, kPawn) & rank;
  const Bitboard victim = Bit(dice.AnyOf(standing ? standing : rank));
  const Bitboard beside = East(victim) | West(victim);
  const Bitboard captor = Bit(dice.AnyOf(beside));
  const Bitboard passed = Forward(us, victim);
  setup.Remove((victim | passed | Forward(us, passed)) & ~setup.Men(kKing));
  PutSomewhere(dice, them, kPawn, victim, setup);
  if (!(beside & setup.Men(us, kPawn))) setup.Remove(captor & ~setup.Men(kKing));
  PutSomewhere(dice, us, kPawn, captor, setup);
  setup.en_passant = First(passed);
}

std::optional<Position> Accepted(const Position& setup) {
  if (FindSetupFault(setup) != SetupFault::kNone) return std::nullopt;
  Position pos = setup;
  pos.promoted &= pos.Occupied() & ~pos.Men(kPawn) & ~pos.Men(kKing);
  return *Validate(pos);
}

Position ComposedPosition(Dice& dice, Variant variant, int most_men) {
  for (;;) {
    Position setup;
    setup.variant = variant;
    setup.turn = dice.AnyColor();
    AddMissingKings(dice, kAllSquares, kAllSquares, setup);
    if (most_men > 4) {
      while (dice.OneIn(2)) GrantCastling(dice, setup);
      if (dice.OneIn(3)) GrantEnPassant(dice, setup);
    }
    for (int men = dice.Between(1, most_men); men > 0; --men) {
      const Color color = dice.AnyColor();
      PutSomewhere(dice, color, dice.OneIn(4) ? kPawn : dice.Pick(kPocketRoles), kAllSquares,
                   setup);
    }
    for (Color color : kColors) {
      if (variant == Variant::kThreeCheck) setup.checks_needed[color] = dice.Between(1, 3);
      while (variant == Variant::kCrazyhouse && dice.OneIn(2)) {
        ++setup.pockets[color][dice.Pick(kPocketRoles)];
        setup.promoted = dice.Bits();
      }
    }
    if (const std::optional<Position> pos = Accepted(setup)) return *pos;
  }
}

std::vector<Position> RandomGame(Dice& dice, const Position& start, int most_moves) {
  std::vector<Position> game = {start};
  for (int played = 0; played < most_moves; ++played) {
    const MoveList moves = LegalMoves(game.back());
    if (moves.empty()) break;
    game.push_back(Played(game.back(), moves[dice.Below(moves.size())]));
  }
  return game;
}

std::vector<Position> AssortedPositions(Variant variant, size_t count) {
  Dice dice(static_cast<int>(variant));
  std::vector<Position> positions;
  while (positions.size() < count) {
    const std::vector<Position> game =
        dice.OneIn(100) ? RandomGame(dice, StartPosition(variant), 200)
                        : RandomGame(dice, ComposedPosition(dice, variant, 24), 2);
    positions.insert(positions.end(), game.begin(), game.end());
  }
  return positions;
}

}  // namespace flagfall
