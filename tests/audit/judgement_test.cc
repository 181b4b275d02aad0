#include "adjudicator/games/judgement.h"

#include <gtest/gtest.h>

#include <string>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/pgn/pgn_record.h"
#include "tests/support/positions.h"

namespace flagfall {
namespace {

constexpr RuleCheck kFollowed = RuleCheck::kFollowed;
constexpr RuleCheck kBroken = RuleCheck::kBroken;
constexpr RuleCheck kCannotSay = RuleCheck::kUnknown;

// Black is to move in each, and White is the side that may or may not win.
constexpr char kBareKing[] = "4k3/7r/8/8/8/8/8/K7 b";
constexpr char kRookUp[] = "4k3/8/8/8/8/8/8/KR6 b";
constexpr char kKnightAgainstPawn[] = "4k3/7p/8/8/8/8/8/KN6 b";
constexpr char kPawnWall[] = "8/3k4/8/p1p1p1p1/P1P1P1P1/3K4/8/8 b";
constexpr char kForcedCapture[] = "6Rk/8/7K/8/8/8/8/8 b";

RuleCheck LichessCheck(const Position& pos, const char* date, GameResult result,
                       Termination termination = Termination::kFlag, bool correspondence = false) {
  GameRecord record;
  record.date = ParseGameDate(date);
  record.result = result;
  record.termination = termination;
  record.correspondence = correspondence;
  return CheckLichessRule(PastGameOf(record), pos, kWhite);
}

TEST(LichessHistory, AFlagIsHeldToTheRuleOfItsDay) {
  enum Rule : uint8_t { kWin, kDraw, kEither, kNotKnown };
  struct Case {
    const char* fen;
    const char* date;
    Rule rule;
    Variant variant = Variant::kStandard;
  };
  constexpr char kOppositeBishops[] = "4kb2/8/8/8/8/8/8/KB6 b";
  constexpr char kOppositeBishopsAndRook[] = "4kb1r/8/8/8/8/8/8/KB6 b";
  constexpr char kKnights[] = "7n/8/8/8/8/8/8/N7 b";
  constexpr char kHordeQueenAgainstRook[] = "4k2r/8/8/8/8/8/8/Q7 b";
  constexpr char kHordeRookAndBishop[] = "4k3/8/8/8/8/8/8/RB6 b";
  constexpr char kHordeClosed[] = "4k3/8/8/p7/P6p/7P/8/8 b";
  const Case cases[] = {{kBareKing, "2013.06.01", kNotKnown},
                        {kBareKing, "", kNotKnown},
                        {kKnightAgainstPawn, "2016.01.01", kDraw},
                        {kKnightAgainstPawn, "2017.04.10", kEither},
                        {kKnightAgainstPawn, "2017.??.??", kEither},
                        {kKnightAgainstPawn, "2017.07.01", kWin},
                        {kOppositeBishops, "2018.01.01", kWin},
                        {kOppositeBishops, "2018.10.20", kEither},
                        {kOppositeBishops, "2018.12.01", kWin},
                        {kOppositeBishopsAndRook, "2018.12.01", kDraw},
                        {kOppositeBishopsAndRook, "2019.06.01", kWin},
                        {kPawnWall, "2026.12.01", kWin},
                        {kForcedCapture, "2026.07.01", kWin},
                        {kForcedCapture, "2026.09.01", kEither},
                        {kForcedCapture, "2026.09.20", kDraw},
                        {kBareKing, "2015.05.01", kNotKnown, Variant::kAtomic},
                        {kBareKing, "2016.05.01", kDraw, Variant::kAtomic},
                        {kBareKing, "2016.05.01", kWin, Variant::kKingOfTheHill},
                        {kBareKing, "2017.01.01", kDraw, Variant::kCrazyhouse},
                        {kBareKing, "2018.06.01", kWin, Variant::kCrazyhouse},
                        {kKnights, "2021.01.01", kWin, Variant::kAntichess},
                        {kKnights, "2023.01.01", kDraw, Variant::kAntichess},
                        {kHordeQueenAgainstRook, "2017.01.01", kDraw, Variant::kHorde},
                        {kHordeQueenAgainstRook, "2019.01.01", kWin, Variant::kHorde},
                        {kHordeRookAndBishop, "2019.01.01", kWin, Variant::kHorde},
                        {kHordeRookAndBishop, "2020.01.01", kDraw, Variant::kHorde},
                        {kHordeClosed, "2018.01.01", kWin, Variant::kHorde},
                        {kHordeClosed, "2019.01.01", kDraw, Variant::kHorde},
                        {kHordeClosed, "2024.01.01", kDraw, Variant::kHorde}};
  for (const auto& [fen, date, rule, variant] : cases) {
    SCOPED_TRACE(absl::StrCat(fen, " on ", date));
    const Position pos = Fen(fen, variant);
    const RuleCheck allowed = rule == kNotKnown ? kCannotSay : kFollowed;
    EXPECT_EQ(LichessCheck(pos, date, GameResult::kWhiteWins), rule == kDraw ? kBroken : allowed);
    EXPECT_EQ(LichessCheck(pos, date, GameResult::kDraw), rule == kWin ? kBroken : allowed);
  }
}

TEST(LichessHistory, APlayerWhoLeftExplainsWhatAFlagWouldNot) {
  using enum Termination;
  using enum GameResult;
  EXPECT_EQ(LichessCheck(Fen(kRookUp), "2024.01.01", kDraw, kFlagOrLeft), kCannotSay);
  EXPECT_EQ(LichessCheck(Fen(kRookUp), "2024.01.01", kDraw, kLeft), kFollowed);
  EXPECT_EQ(LichessCheck(Fen(kBareKing), "2018.01.01", kWhiteWins, kFlagOrLeft), kCannotSay);
  EXPECT_EQ(LichessCheck(Fen(kBareKing), "2018.01.01", kWhiteWins, kLeft), kFollowed);
  EXPECT_EQ(LichessCheck(Fen(kBareKing), "2020.01.01", kWhiteWins, kFlagOrLeft), kBroken);
  EXPECT_EQ(LichessCheck(Fen(kBareKing), "2020.01.01", kWhiteWins, kLeft), kBroken);
  EXPECT_EQ(LichessCheck(Fen(kBareKing), "2025.01.01", kWhiteWins, kResignation), kFollowed);
  EXPECT_EQ(LichessCheck(Fen(kBareKing), "2026.08.01", kWhiteWins, kResignation), kBroken);
  // A correspondence game may have ended under a later rule.
  EXPECT_EQ(LichessCheck(Fen(kForcedCapture), "2026.05.01", kDraw, kFlag, true), kFollowed);
}

absl::StatusOr<std::optional<Judgement>> JudgePgn(const std::string& tags, const std::string& fen,
                                                  const std::string& movetext,
                                                  const JudgeOptions& options = {}) {
  static Engine engine;
  const std::string text = absl::StrCat(tags, "[FEN \"", fen, "\"]\n", movetext);
  PgnGame game;
  PgnReader(text).Next(game);
  return JudgeGame(RecordOf(game), options, engine);
}

constexpr char kOnTime[] = R"([Termination "Time forfeit"])";
constexpr char kOnLichess[] =
    R"([Site "https://lichess.org/x"][UTCDate "2024.01.01"][Termination "Time forfeit"])";
constexpr char kOnChessCom[] = R"([Site "Chess.com"][Termination "x won on time"])";

TEST(Judgement, FairnessAndTheRuleAreAnsweredApart) {
  using enum Fairness;
  struct Case {
    const char* tags;
    const char* fen;
    const char* result;
    std::optional<RuleBook> rules;
    Fairness fairness;
    RuleCheck rule_check;
  };
  const Case cases[] = {
      {kOnLichess, kRookUp, "1-0", {}, kFair, kFollowed},
      {kOnLichess, kPawnWall, "1-0", {}, kUnfairWin, kFollowed},
      {kOnLichess, kBareKing, "1-0", {}, kUnfairWin, kBroken},
      {kOnLichess, kBareKing, "1/2-1/2", {}, kFair, kFollowed},
      {kOnLichess, kRookUp, "1/2-1/2", {}, kDoubtfulDraw, kCannotSay},
      {kOnLichess, "7k/5Q2/7K/8/8/8/8/8 b", "1-0", {}, kUnfairWin, kBroken},
      {kOnLichess, kForcedCapture, "1-0", {}, kUnfairWin, kFollowed},
      {kOnLichess, kForcedCapture, "1-0", RuleBook::kLichess, kUnfairWin, kBroken},
      {kOnLichess, kPawnWall, "1-0", RuleBook::kFide, kUnfairWin, kBroken},
      {kOnLichess, kPawnWall, "1-0", RuleBook::kLichessExact, kUnfairWin, kBroken},
      {kOnLichess, kPawnWall, "1/2-1/2", RuleBook::kLichessExact, kFair, kFollowed},
      {kOnLichess, kRookUp, "1-0", RuleBook::kLichessExact, kFair, kFollowed},
      {kOnLichess, kRookUp, "1/2-1/2", RuleBook::kFide, kDoubtfulDraw, kCannotSay},
      {kOnChessCom, kKnightAgainstPawn, "1/2-1/2", {}, kDoubtfulDraw, kFollowed},
      {kOnChessCom, kKnightAgainstPawn, "1-0", {}, kFair, kBroken},
      {kOnTime, kPawnWall, "1-0", {}, kUnfairWin, kCannotSay},
      {kOnTime, kRookUp, "0-1", {}, kUnfairWin, kCannotSay},  // The winner is to move.
      {kOnTime, kRookUp, "1-0", RuleBook::kFide, kFair, kFollowed},
      {kOnTime, kRookUp, "1/2-1/2", RuleBook::kFide, kDoubtfulDraw, kBroken},
      {kOnTime, "4k3/8/8/8/8/8/8/KR6 b - - 150 99", "1-0", RuleBook::kFide, kFair, kBroken},
      {kOnTime, "8/8/8/8/8/p7/2K5/k1N5 b", "1-0", RuleBook::kUscf, kFair, kFollowed},
      {kOnTime, "8/8/8/8/8/p7/2K5/k1N5 b", "1-0", RuleBook::kChesscom, kFair, kBroken},
      {kOnTime, kKnightAgainstPawn, "1-0", RuleBook::kUscf, kFair, kBroken}};
  for (const Case& each : cases) {
    SCOPED_TRACE(absl::StrCat(each.tags, each.fen, " ", each.result));
    const auto judged = JudgePgn(each.tags, each.fen, each.result, {.rules = each.rules});
    ASSERT_TRUE(judged.ok() && *judged) << judged.status();
    EXPECT_EQ((*judged)->fairness, each.fairness);
    EXPECT_EQ((*judged)->rule_check, each.rule_check);
  }
}

TEST(Judgement, FullEffortSettlesAWinOrSaysThatItCouldNot) {
  const auto judge = [](JudgeOptions options) {
    return JudgePgn(kOnTime, kKnightAgainstPawn, "1-0", options).value().value();
  };
  EXPECT_EQ(judge({.effort = Effort::kQuick}).verdict, Verdict::kUndetermined);
  EXPECT_EQ(judge({}).verdict, Verdict::kWinnable);
  EXPECT_EQ(judge({.max_nodes = 1}).fairness, Fairness::kUndetermined);
}

TEST(Judgement, AMoveThatCameLateDoesNotCount) {
  constexpr char kRooks[] = "4k3/8/8/8/8/8/r6R/4K3 b";
  const std::string fastchess = absl::StrCat(kOnTime, "[Event \"Fastchess Tournament\"]");
  EXPECT_EQ(JudgePgn(fastchess, kRooks, "Rxh2 1-0").value()->fairness, Fairness::kFair);
  EXPECT_EQ(JudgePgn(kOnTime, kRooks, "Rxh2 1-0").value()->fairness, Fairness::kUnfairWin);
}

TEST(Judgement, ResignationsAreJudgedOnRequest) {
  const JudgeOptions options = {.resignations = true};
  EXPECT_FALSE(JudgePgn("", kBareKing, "1-0").value());
  EXPECT_EQ(JudgePgn("", kBareKing, "1-0", options).value()->fairness, Fairness::kUnfairWin);
  EXPECT_FALSE(JudgePgn("", "R3k3/8/4K3/8/8/8/8/8 b", "1-0", options).value());
  EXPECT_FALSE(JudgePgn("[Termination \"Abandoned\"]", kBareKing, "1-0", options).value());
}

TEST(Judgement, ATimeoutNeedsOneResult) {
  EXPECT_FALSE(JudgePgn(kOnTime, kRookUp, "*").ok());
  EXPECT_FALSE(JudgePgn(absl::StrCat(kOnTime, "[Result \"0-1\"]"), kRookUp, "1-0").ok());
}

}  // namespace
}  // namespace flagfall
