#include <gtest/gtest.h>

#include <array>
#include <atomic>

#include "adjudicator/prover/prover.h"
#include "adjudicator/rules/adjudicate.h"
#include "tests/rules/situation.h"

namespace flagfall {
namespace {

constexpr RuleBook kExact = RuleBook::kLichessExact;
// Lichess ends this game as a draw, though bxa3 wins.
constexpr char kEnPassantWins[] = "7k/8/8/p7/Pp6/8/8/8 b - a3";

// The prover, but without an answer for some sides.
class StumpedAnalyst final : public Analyst {
 public:
  StumpedAnalyst(const Position& pos, Undetermined why, std::array<bool, 2> sides)
      : pos_(pos), why_(why), sides_(sides) {}

  Analysis Analyze(const Query& query) override {
    return sides_[query.winner] ? Analysis{why_} : Prover().Analyze(pos_, query);
  }
  ForcedWin FindForcedWin(Color winner, const SearchLimits& limits) override {
    return SearchForcedWin(pos_, winner, limits);
  }

 private:
  Position pos_;
  Undetermined why_;
  std::array<bool, 2> sides_;
};

Ruling RuleStumped(RuleBook book, const Position& pos, Event event, Undetermined why,
                   std::array<bool, 2> sides = {true, true}) {
  StumpedAnalyst analyst(pos, why, sides);
  return Adjudicate(book, {GameState::At(pos), event}, analyst);
}

TEST(LichessExact, GivesNoneOfLichessFalseDrawsAtAnyEffortOrDeadline) {
  const std::atomic<bool> stopped = true;
  for (Situation situation : std::vector<Situation>{
           {"8/8/8/8/4N3/B7/8/k1B5 b", Event::kFlag, Variant::kHorde},
           {"7k/6pP/6P1/8/8/8/8/K7[N] w", Event::kFlag, Variant::kCrazyhouse},
           {"7k/6pP/6P1/8/8/8/8/K7[N] w", Event::kDrawOffer, Variant::kCrazyhouse},
           {kEnPassantWins, Event::kMove, Variant::kHorde}}) {
    SCOPED_TRACE(situation.fen);
    EXPECT_TRUE(RuleOn(RuleBook::kLichess, situation).IsDraw());
    for (Effort effort : {Effort::kMaterial, Effort::kQuick, Effort::kFull}) {
      situation.effort = effort;
      situation.limits.stop = nullptr;
      const Decision decision = DecideOn(kExact, situation).value();
      EXPECT_FALSE(decision.ruling.IsDraw());
      EXPECT_FALSE(decision.evidence.at(0).line.empty());
      situation.limits.stop = &stopped;
      EXPECT_FALSE(RuleOn(kExact, situation).IsDraw());
    }
  }
}

TEST(ExactBooks, RunTheCheapProofsThoughTheDeadlineHasPassed) {
  const std::atomic<bool> stopped = true;
  for (RuleBook book : {kExact, RuleBook::kFide, RuleBook::kFideOnline}) {
    for (const char* fen : {kPawnWall, kRookUpWhiteToMove, "6Rk/8/7K/8/8/8/8/8 b"}) {
      const Decision decision = DecideOn(book, {.fen = fen, .limits = {.stop = &stopped}}).value();
      EXPECT_TRUE(decision.ruling.IsDraw()) << fen;
      EXPECT_TRUE(decision.evidence.at(0).verified) << fen;
    }
  }
}

TEST(ExactBooks, NeverDrawWithoutAProof) {
  for (RuleBook book : {kExact, RuleBook::kFide, RuleBook::kFideOnline}) {
    for (Undetermined why : {Undetermined::kOutOfNodes, Undetermined::kInterrupted,
                             Undetermined::kOutOfMemory, Undetermined::kNotVerified}) {
      for (const char* fen : {kPawnWall, kRookUpWhiteToMove, "7k/8/8/8/8/8/8/K7 b"}) {
        for (Event event : {Event::kFlag, Event::kResign, Event::kLeave, Event::kDrawOffer,
                            Event::kMove, Event::kIllegalMove}) {
          EXPECT_FALSE(RuleStumped(book, Fen(fen), event, why).IsDraw()) << fen;
        }
      }
    }
  }
}

TEST(LichessExact, OneWinningLineIsEnoughToPlayOn) {
  EXPECT_FALSE(RuleStumped(kExact, Fen(kEnPassantWins, Variant::kHorde), Event::kMove,
                           Undetermined::kOutOfNodes, {true, false})
                   .EndsGame());
}

TEST(LichessExact, OneProofIsNotEnoughForADeadPosition) {
  for (const std::array<bool, 2> sides : {std::array{true, false}, std::array{false, true}}) {
    EXPECT_FALSE(RuleStumped(kExact, Fen(kPawnWall), Event::kMove, Undetermined::kOutOfNodes, sides)
                     .EndsGame());
  }
}

TEST(Lichess, DoesNotWordItsTestAsAFact) {
  EXPECT_EQ(RuleOn(RuleBook::kLichess, {"8/8/8/8/4N3/B7/8/k1B5 b", Event::kFlag, Variant::kHorde})
                .explanation,
            "Black ran out of time, but the game is drawn because Lichess's test counts White as "
            "unable to win.");
}

TEST(LichessExact, HeedsNoMoveLimitBelowFiftyMoves) {
  const auto flag_at = [](const char* counter, int limit) {
    return RuleOn(kExact, {.fen = absl::StrCat("7k/8/2R3K1/8/8/8/8/8 b - - ", counter, " 90"),
                           .limits = {.move_limit = limit}})
        .Result();
  };
  EXPECT_EQ(flag_at("99", 0), "1-0");
  EXPECT_EQ(flag_at("99", 100), "1/2-1/2");
  EXPECT_EQ(flag_at("19", 20), "1-0");
}

TEST(LichessExact, QuickEffortAfterAMoveFindsWallsAndSaysNothingOfTheRest) {
  const auto after_move = [](const char* fen) {
    return RuleOn(kExact, {.fen = fen, .event = Event::kMove, .effort = Effort::kQuick});
  };
  EXPECT_EQ(after_move(kPawnWall).cause, Cause::kDeadPosition);
  EXPECT_EQ(after_move("").explanation, "The game goes on: it is White's turn.");
}

}  // namespace
}  // namespace flagfall
