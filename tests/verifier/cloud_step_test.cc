// One step of the abstract states, against the legal moves of a real position that one stands for.
// The test stands in for the search for a mate, so that every check tries what only a mate would.
#include "adjudicator/verifier/cloud_step.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/verifier/fen.h"
#include "tests/support/random_positions.h"
#include "tests/verifier/bridge.h"

namespace flagfall::verifier {
namespace {

struct AbstractState {
  Position known;
  Cloud cloud;
  Squares checks = 0;
};

bool SwarmsHold(Cloud room, const Position& pos, Squares pieces) {
  if (!pieces) return true;
  const Squares square = Lowest(pieces);
  for (Swarm& swarm : room) {
    const bool fits = swarm.role ? swarm.role == pos.RoleOn(square) && swarm.count > 0
                                 : pos.RoleOn(square) != kKing;
    if (!fits || swarm.color != pos.ColorOn(square) || !(swarm.region & square)) continue;
    --swarm.count;
    if (SwarmsHold(room, pos, pieces ^ square)) return true;
    ++swarm.count;
  }
  return false;
}

// By the definition, but for the checks that are left.
bool StandsFor(const AbstractState& state, const Position& pos) {
  Position known = pos;
  known.Remove(~state.known.Occupied());
  known.checks_to_give = state.known.checks_to_give;
  // Where either pawn is in a swarm, the capture is the swarm's affair.
  const Squares takers =
      Steps(Other(pos.turn), kPawn, pos.en_passant) & known.Pieces(pos.turn, kPawn);
  const bool is_between_known =
      takers && (Ahead(Other(pos.turn), pos.en_passant) & known.roles[kPawn]);
  known.en_passant = is_between_known ? pos.en_passant : state.known.en_passant;
  return known == state.known && known.castling == pos.castling && known.promoted == pos.promoted &&
         SwarmsHold(state.cloud, pos, pos.Occupied() & ~known.Occupied());
}

// With small regions, since large ones would hide a square that is forgotten.
AbstractState Abstracted(Dice& dice, const Position& pos) {
  AbstractState state = {pos, {}};
  const Squares free = pos.Occupied() & ~pos.roles[kKing] & ~pos.castling & ~pos.promoted;
  const Squares passer = Ahead(Other(pos.turn), pos.en_passant);
  for (Color color : kColors) {
    const bool is_wild = !CapturesHaveEffects(pos.variant) && dice.OneIn(3);
    for (Role role : {kPawn, kKnight, kBishop, kRook, kQueen}) {
      const Squares pieces = free & pos.Pieces(color, role) & (dice.Bits() | dice.Bits());
      if (!pieces || (role == kPawn && !is_wild)) continue;
      state.known.Remove(pieces);
      const Squares region = pieces | (pieces & passer ? pos.en_passant : 0) |
                             (dice.OneIn(3) ? Around(pieces) & dice.Bits() : 0);
      if (is_wild && !state.cloud.empty() && state.cloud.back().color == color) {
        state.cloud.back().region |= region;
      } else {
        state.cloud.push_back(
            {color, is_wild ? std::nullopt : std::optional(role), Count(pieces), region});
      }
    }
  }
  const bool has_taker =
      Steps(Other(pos.turn), kPawn, pos.en_passant) & state.known.Pieces(pos.turn, kPawn);
  state.known.en_passant = has_taker && (passer & state.known.Occupied()) ? pos.en_passant : 0;
  state.cloud = Trimmed(state.cloud, state.known);
  return state;
}

bool CanNeverWin(const Position& pos, Color winner) {
  if (HasWon(pos, Other(winner)) &&
      (pos.variant == Variant::kAtomic || pos.variant == Variant::kKingOfTheHill))
    return true;
  return pos.variant != Variant::kKingOfTheHill && pos.variant != Variant::kCrazyhouse &&
         pos.King(Other(winner)) && !(pos.colors[winner] & ~pos.Royals());
}

struct StepCounts {
  int moves = 0;
  int uncovered_swarm_checks = 0;
};

void TryStep(const Position& pos, const AbstractState& state, Color winner, StepCounts& counts) {
  std::vector<AbstractState> successors;
  std::vector<AbstractState> maybe_mates;
  const auto may_be_mate = [&](const Position& known, const Cloud& cloud, Squares checks) {
    maybe_mates.push_back({known, cloud, checks});
    return false;
  };
  const auto is_listed = [&](const Position& known, const Cloud& cloud) {
    successors.push_back({known, cloud});
    return true;
  };
  Meter meter({uint64_t{1} << 40, uint64_t{1} << 40});
  if (!CheckMoves({winner, meter, may_be_mate, is_listed}, state.known, state.cloud).ok()) return;
  for (Move move : LegalMoves(pos)) {
    const Position next = Play(pos, move);
    const auto where = [&] {
      return Describe(pos) + " to " + Describe(next) + ", of which " + Describe(state.known) +
             " is known";
    };
    ++counts.moves;
    const Squares checkers = Checkers(next, Other(winner), next.Occupied());
    if (pos.turn == winner && checkers) {
      counts.uncovered_swarm_checks += (checkers & pos.Occupied() & ~state.known.Occupied()) != 0;
      ASSERT_TRUE(std::ranges::any_of(maybe_mates,
                                      [&](const AbstractState& each) {
                                        return (each.checks & checkers) && StandsFor(each, next);
                                      }))
          << "a check is missed: " << where();
    }
    const bool is_mate = checkers && next.checks_to_give[winner] > 0;
    ASSERT_TRUE(is_mate || !HasWon(next, winner)) << "a win is missed: " << where();
    ASSERT_TRUE(CanNeverWin(next, winner) ||
                std::ranges::any_of(successors,
                                    [&](const AbstractState& each) {
                                      return each.known.checks_to_give[winner] <=
                                                 next.checks_to_give[winner] &&
                                             StandsFor(each, next);
                                    }))
        << "a move has no counterpart: " << where();
  }
}

// --gtest_repeat with --gtest_shuffle gives each run other positions.
TEST(CheckerClouds, EachLegalMoveHasItsCounterpartAndNoCheckIsMissed) {
  using enum flagfall::Variant;
  Dice dice(1 + (GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0));
  for (const auto variant :
       {kStandard, kChess960, kKingOfTheHill, kThreeCheck, kAtomic, kHorde, kCrazyhouse}) {
    StepCounts counts;
    for (int count = 0; count < 2500 && !HasFatalFailure(); ++count) {
      const Position pos = ForChecker(ComposedPosition(dice, variant, 14));
      if (InCheck(pos, Other(pos.turn))) continue;
      TryStep(pos, Abstracted(dice, pos), dice.OneIn(4) ? Other(pos.turn) : pos.turn, counts);
    }
    ASSERT_FALSE(HasFatalFailure()) << VariantKey(variant);
    EXPECT_GT(counts.moves, 10'000) << VariantKey(variant);
    EXPECT_GT(counts.uncovered_swarm_checks, 10) << VariantKey(variant);
  }
}

// Too rare for random positions: each capture blows up the knight that screens the bishop.
TEST(CheckerClouds, ABlastOpensALineThroughASwarm) {
  Dice dice(1);
  for (const char* fen : {"7k/8/8/8/3np3/8/8/B3R1K1 w", "7k/8/8/8/3np3/5P2/8/B5K1 w"}) {
    const Position pos = ForChecker(*ParseFen(fen, flagfall::Variant::kAtomic));
    StepCounts counts;
    for (int count = 0; count < 100 && !HasFatalFailure(); ++count)
      TryStep(pos, Abstracted(dice, pos), kWhite, counts);
    EXPECT_GT(counts.uncovered_swarm_checks, 10) << fen;
  }
}

}  // namespace
}  // namespace flagfall::verifier
