// The converse of soundness testing: every mate test must allow every real mate, even when each
// piece is given no more room than the square that it stands on.
#include <gtest/gtest.h>

#include <optional>
#include <ostream>
#include <vector>

#include "adjudicator/board/board.h"
#include "adjudicator/material/material.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/proofs/blockade.h"
#include "adjudicator/prover/proofs/cloud_mate.h"
#include "adjudicator/prover/proofs/mate_builder.h"
#include "adjudicator/prover/proofs/mate_test.h"
#include "adjudicator/prover/proofs/relaxed_search.h"
#include "adjudicator/prover/proofs/static_proofs.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

enum class Finish : uint8_t {
  kAnyCheck,
  kEnPassant,
  kCastling,
  kPromotion,
  kDoubleCheck,
  kDiscovery
};

struct RealMate {
  Position before;
  Move move;

  Color winner() const { return before.turn; }
  Position After() const { return Played(before, move); }
};

std::ostream& operator<<(std::ostream& out, const RealMate& mate) {
  return out << VariantKey(mate.before.variant) << " " << WriteFen(mate.before) << " "
             << WriteUci(mate.before.variant, mate.move);
}

bool IsCheckOfKind(const RealMate& check, Finish finish) {
  const Position after = check.After();
  const Bitboard checkers = Checkers(after, after.turn);
  switch (finish) {
    case Finish::kAnyCheck:
      break;
    case Finish::kEnPassant:
      return checkers && check.move.kind == MoveKind::kEnPassant;
    case Finish::kCastling:
      return checkers && check.move.kind == MoveKind::kCastling;
    case Finish::kPromotion:
      return checkers && check.move.kind == MoveKind::kPromotion;
    case Finish::kDoubleCheck:
      return Several(checkers);
    case Finish::kDiscovery:
      return checkers && !Has(checkers, check.move.to) && check.move.kind == MoveKind::kNormal;
  }
  return checkers != 0;
}

std::optional<RealMate> RandomCheck(Dice& dice, Variant variant, Finish finish) {
  Position setup = ComposedPosition(dice, variant, 4);
  setup.pockets = {};
  if (finish == Finish::kEnPassant) GrantEnPassant(dice, setup);
  if (finish == Finish::kCastling) GrantCastling(dice, setup);
  const std::optional<Position> pos = Accepted(setup);
  if (!pos || Checkers(*pos, Opponent(pos->turn))) return std::nullopt;
  for (Move move : LegalMoves(*pos)) {
    if (IsCheckOfKind({*pos, move}, finish)) return RealMate{*pos, move};
  }
  return std::nullopt;
}

// Adds random pieces, and keeps those that leave the loser fewer replies.
bool GrowIntoMate(Dice& dice, Finish finish, RealMate& check) {
  const Color loser = Opponent(check.winner());
  size_t replies = LegalMoves(check.After()).size();
  for (int tries = 0; tries < 150 && replies > 0; ++tries) {
    const Color color = dice.AnyColor();
    const Bitboard near = KingAttacks(check.before.King(loser));
    RealMate fuller = check;
    PutSomewhere(dice, color, dice.Pick(kPocketRoles),
                 color == loser || dice.OneIn(4) ? near : kAllSquares, fuller.before);
    if (Accepted(fuller.before) != fuller.before || Checkers(fuller.before, loser) ||
        !IsLegal(fuller.before, fuller.move) || !IsCheckOfKind(fuller, finish)) {
      continue;
    }
    const size_t left = LegalMoves(fuller.After()).size();
    if (left >= replies) continue;
    replies = left;
    check = fuller;
  }
  return EndingOf(check.After()).kind == Ending::kCheckmate;
}

const std::vector<RealMate>& RealMates() {
  static const std::vector<RealMate> mates = [] {
    std::vector<RealMate> made;
    Dice dice(1);
    for (Variant variant :
         {Variant::kChess960, Variant::kHorde, Variant::kAtomic, Variant::kCrazyhouse}) {
      for (Finish finish : {Finish::kAnyCheck, Finish::kEnPassant, Finish::kCastling,
                            Finish::kPromotion, Finish::kDoubleCheck, Finish::kDiscovery}) {
        // The horde has no king to castle with.
        if (variant == Variant::kHorde && finish == Finish::kCastling) continue;
        const size_t wanted = made.size() + (finish == Finish::kAnyCheck ? 80 : 16);
        while (made.size() < wanted) {
          std::optional<RealMate> check = RandomCheck(dice, variant, finish);
          if (check && GrowIntoMate(dice, finish, *check)) made.push_back(*check);
        }
      }
    }
    return made;
  }();
  return mates;
}

TEST(RealMates, AreBuiltFromPiecesWithOneSquareEach) {
  Dice dice(2);
  for (const RealMate& mate : RealMates()) {
    const Position after = mate.After();
    for (Bitboard loose : {kAllSquares, dice.Bits(), dice.Bits()}) {
      loose &= after.Occupied() & ~after.Men(after.turn, kKing);
      MateBuilder builder(mate.winner(), 100'000);
      for (Square square : Squares(loose)) {
        Regions regions{};
        regions[after.RoleAt(square)] = Bit(square);
        builder.Add(after.ColorAt(square), regions);
      }
      Position fixed = after;
      fixed.Remove(loose);
      ASSERT_TRUE(builder.MayMate(fixed, {.by_fixed_piece = true, .through = kAllSquares})) << mate;
      ASSERT_TRUE(builder.mate()) << mate;
    }
  }
}

// Each piece keeps to its square, and those on `walls` were there all along.
Reach SmallestReach(const Position& pos, Bitboard walls) {
  Reach reach;
  reach.never_moves = walls;
  reach.never_strays = pos.Men(kPawn);
  for (Color color : kColors) {
    Reach::Side& side = reach.sides[color];
    for (Role role : kRoles) side.may_stand[role] = pos.Men(color, role);
    for (Square square : Squares(pos.Men(color) & ~pos.Men(kKing))) {
      side.may_attack |= Attacks(pos.RoleAt(square), color, square,
                                 pos.Occupied() & ~pos.Men(Opponent(color), kKing));
    }
    side.always_attacks = ContactAttacks(pos, color, walls & pos.Men(color));
  }
  return reach;
}

TEST(RealMates, AreAllowedWithinTheSmallestReach) {
  Dice dice(3);
  for (const RealMate& mate : RealMates()) {
    Position after = mate.After();
    after.castling_files[mate.winner()] = mate.before.castling_files[mate.winner()];
    // Only an Atomic king that castles away from the other leaves a wall to give mate.
    const bool parts = after.traits().explosions && mate.move.kind == MoveKind::kCastling;
    const Bitboard may_be_walls = (after.Men(kPawn) | after.Men(kKnight)) & ~Bit(mate.move.to) &
                                  ~(parts ? 0 : Checkers(after, after.turn));
    for (Bitboard walls : {Bitboard{0}, may_be_walls, may_be_walls & dice.Bits()}) {
      for (Scrutiny scrutiny : {Scrutiny{0}, Scrutiny{100'000}}) {
        ASSERT_TRUE(MayMateWithin(after, SmallestReach(after, walls), mate.winner(), 0, scrutiny))
            << mate;
      }
    }
  }
}

TEST(RealMates, AreAllowedInTheSmallestCloud) {
  Dice dice(4);
  for (const RealMate& mate : RealMates()) {
    for (Bitboard hidden : {kAllSquares, dice.Bits(), dice.Bits()}) {
      Position known = mate.After();
      const Bitboard vacated = mate.before.Occupied() & ~known.Occupied();
      const Bitboard arrived = known.Men(mate.winner()) & ~mate.before.Men(mate.winner());
      // A piece that castles or is promoted is known until its next turn.
      if (mate.move.kind != MoveKind::kNormal)
        hidden &= ~(arrived | Bit(mate.move.from) | Bit(mate.move.to));
      Cloud cloud;
      for (Square square :
           Squares(hidden & known.Occupied() & ~known.Men(kPawn) & ~known.Men(kKing))) {
        if (cloud.Add({Bit(square), known.ColorAt(square), known.RoleAt(square), 1})) {
          known.Remove(Bit(square));
        }
      }
      const bool opens_any = (cloud.Region() & arrived) || OpensAnyLine(mate.before, mate.move);
      ASSERT_FALSE(IsSurelyInCheck(known, cloud, mate.winner())) << mate;
      ASSERT_TRUE(CloudMayMate(known, cloud, opens_any ? kAllSquares : vacated)) << mate;
    }
  }
}

TEST(RealMates, AreDeniedByNoRuleOneMoveEarlier) {
  const SearchLimits limits;
  RelaxedSearch relaxed;
  for (const RealMate& mate : RealMates()) {
    ASSERT_EQ(InsufficientMaterial(mate.before, mate.winner()), MaterialRule::kNone) << mate;
    ASSERT_FALSE(ProveBlockade(mate.before, mate.winner())) << mate;
    ASSERT_FALSE(ProveStatically(mate.before, mate.winner())) << mate;
    Budget budget(limits);
    relaxed.Start(mate.before, mate.winner());
    // Each stage must end with the moves of its first state, which takes two nodes.
    while (relaxed.Resume(budget.spent() + 2, budget) != RelaxedSearch::Outcome::kFailed) {
      ASSERT_EQ(relaxed.positions(), 0) << mate;
    }
  }
}

}  // namespace
}  // namespace flagfall
