#include <gtest/gtest.h>

#include <array>

#include "tests/rules/situation.h"

namespace flagfall {
namespace {

constexpr RuleBook kExact = RuleBook::kLichessExact;
// Lichess ends this game as a draw, though bxa3 wins.
constexpr char kEnPassantWins[] = "7k/8/8/p7/Pp6/8/8/8 b - a3";

// The prover, but without an answer for some sides.
class StumpedAnalyst final : public Analyst {
 public:
  explicit StumpedAnalyst(Undetermined why, std::array<bool, 2> sides = {true, true})
      : why_(why), sides_(sides) {}

  Analysis Analyze(const Position& pos, const Query& query) override {
    return sides_[query.winner] ? Analysis{why_} : prover_.Analyze(pos, query);
  }

 private:
  Undetermined why_;
  std::array<bool, 2> sides_;
  Prover prover_;
};

TEST(LichessExact, NoLongerDrawsLichessFalseDraws) {
  for (const Situation& situation : std::vector<Situation>{
           {"8/8/8/8/4N3/B7/8/k1B5 b", Event::kFlag, Variant::kHorde},
           {"7k/6pP/6P1/8/8/8/8/K7[N] w", Event::kFlag, Variant::kCrazyhouse},
           {"7k/6pP/6P1/8/8/8/8/K7[N] w", Event::kDrawOffer, Variant::kCrazyhouse},
           {kEnPassantWins, Event::kMove, Variant::kHorde},
           {.fen = kEnPassantWins,
           .event = Event::kMove,
           .variant = Variant::kHorde,
           .effort = Effort::kQuick}}) {
    EXPECT_TRUE(RuleOn(RuleBook::kLichess, situation).IsDraw()) << situation.fen;
    const Ruling ruling = RuleOn(kExact, situation);
    EXPECT_FALSE(ruling.IsDraw()) << situation.fen;
    EXPECT_FALSE(ruling.analysis.value().line().empty()) << situation.fen;
  }
}

TEST(LichessExact, WithoutAVerdictLichessRulingStands) {
  for (Undetermined why : {Undetermined::kOutOfNodes, Undetermined::kInterrupted,
                           Undetermined::kOutOfMemory, Undetermined::kNotVerified}) {
    for (const char* fen : {kPawnWall, kRookUpWhiteToMove, "7k/8/8/8/8/8/8/K7 b"}) {
      for (Event event : {Event::kFlag, Event::kResign, Event::kLeave, Event::kDrawOffer,
                          Event::kMove, Event::kIllegalMove}) {
        const Ruling lichess = RuleOn(RuleBook::kLichess, {fen, event});
        const Ruling exact = RuleOn(kExact, {fen, event}, StumpedAnalyst(why));
        EXPECT_EQ(exact.Result(), lichess.Result()) << fen;
        EXPECT_EQ(exact.status, lichess.status) << fen;
        EXPECT_EQ(exact.cause, lichess.cause) << fen;
        EXPECT_EQ(exact.search_end, SearchEndOf({why}));
        EXPECT_NE(exact.explanation.find("undetermined"), std::string::npos);
      }
    }
  }
}

TEST(LichessExact, OneWinningLineIsEnoughToPlayOn) {
  const Ruling ruling = RuleOn(kExact, {kEnPassantWins, Event::kMove, Variant::kHorde},
                               StumpedAnalyst(Undetermined::kOutOfNodes, {true, false}));
  EXPECT_FALSE(ruling.EndsGame());
  EXPECT_EQ(ruling.analyzed, kBlack);
  EXPECT_EQ(ruling.analysis.value().verdict(), Verdict::kWinnable);
}

TEST(LichessExact, OneProofIsNotEnoughForADeadPosition) {
  for (const std::array<bool, 2> sides : {std::array{true, false}, std::array{false, true}}) {
    EXPECT_FALSE(
        RuleOn(kExact, {kPawnWall, Event::kMove}, StumpedAnalyst(Undetermined::kOutOfNodes, sides))
            .EndsGame());
  }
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
