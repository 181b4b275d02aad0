#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/rules/situation.h"

namespace flagfall {
namespace {

struct Precedent {
  Situation situation;
  const char* lichess;
  const char* fide = lichess;
  const char* exact = lichess;
};

void ExpectPrecedents(const std::vector<Precedent>& precedents) {
  int row = 0;
  for (const auto& [situation, lichess, fide, exact] : precedents) {
    SCOPED_TRACE(absl::StrCat("row ", row++, ": ", situation.fen));
    EXPECT_EQ(Outcome(RuleBook::kLichess, situation), lichess);
    EXPECT_EQ(Outcome(RuleBook::kFide, situation), fide);
    EXPECT_EQ(Outcome(RuleBook::kLichessExact, situation), exact);
  }
}

TEST(RuleBooks, AFlagLosesUnlessTheOpponentCannotWin) {
  ExpectPrecedents({
      {{kRookUpBlackToMove}, "1-0 outoftime 35"},
      {{kRookUpWhiteToMove}, "1/2-1/2 outoftime 35"},
      {{.fen = kRookUpWhiteToMove, .by = kBlack}, "1-0 outoftime 35"},
      {{.fen = kRookUpBlackToMove, .by = kWhite}, "1/2-1/2 outoftime 35"},
      {{"6Rk/8/7K/8/8/8/8/8 b"}, "1/2-1/2 outoftime 35"},
      {{"7k/8/8/8/8/8/8/KNN5 b"}, "1-0 outoftime 35"},
      {{kPawnWall}, "0-1 outoftime 35", "1/2-1/2 outoftime 35", "1/2-1/2 outoftime 35"},
      {{"8/8/8/8/8/2Q5/8/k7 b", Event::kFlag, Variant::kHorde}, "1/2-1/2 outoftime 35"},
      {{"7k/8/8/p7/Pp6/8/8/8 b - a3", Event::kFlag, Variant::kHorde, "", kWhite},
       "1/2-1/2 outoftime 35",
       "0-1 outoftime 35",
       "0-1 outoftime 35"},
      {{"8/8/6b1/8/3P4/8/5B2/8 w", Event::kFlag, Variant::kAntichess, "", kBlack},
       "1-0 outoftime 35",
       "1/2-1/2 outoftime 35",
       "1/2-1/2 outoftime 35"},
  });
}

TEST(RuleBooks, OnlyLichessLetsAFlagAcceptTheOpponentsOffer) {
  ExpectPrecedents({
      {{.fen = kRookUpBlackToMove, .offer = kWhite}, "1/2-1/2 draw 34", "1-0 outoftime 35"},
      {{.fen = kRookUpWhiteToMove, .offer = kBlack}, "1/2-1/2 draw 34", "1/2-1/2 outoftime 35"},
      {{.fen = kRookUpBlackToMove, .offer = kBlack}, "1-0 outoftime 35"},
  });
}

TEST(RuleBooks, AFlagHasFallenWhenTimeSpentLessGraceReachesTimeLeft) {
  const auto with = [](int left, int elapsed, int grace, std::optional<Color> by = {}) {
    return Situation{.fen = "", .by = by, .clock = Clock{{left, 1}, elapsed, grace}};
  };
  ExpectPrecedents({
      {with(500, 499, 0), "* started 20"},
      {with(500, 500, 0), "0-1 outoftime 35"},
      {with(500, 579, 80), "* started 20"},
      {with(500, 580, 80), "0-1 outoftime 35"},
      {with(500, 699, 700), "* started 20"},
      {with(500, 700, 700), "0-1 outoftime 35"},
      {with(0, 0, 100), "0-1 outoftime 35"},
      {with(INT32_MIN, INT32_MAX, 0), "0-1 outoftime 35"},
      {with(500, 9000, 0, kBlack), "* started 20"},
  });
  EXPECT_EQ(RuleOn(RuleBook::kLichess, with(500, 395, 0)).explanation,
            "The game goes on: White still has 1.05 seconds.");
}

TEST(RuleBooks, ResigningOrLeavingDrawsForAPlayerWhoCannotLose) {
  ExpectPrecedents({
      {{kRookUpBlackToMove, Event::kResign}, "1-0 resign 31"},
      {{kRookUpWhiteToMove, Event::kResign}, "1/2-1/2 insufficientMaterialClaim 39"},
      {{.fen = kRookUpBlackToMove, .event = Event::kResign, .by = kWhite},
       "1/2-1/2 insufficientMaterialClaim 39"},
      {{kPawnWall, Event::kResign},
       "0-1 resign 31",
       "1/2-1/2 insufficientMaterialClaim 39",
       "1/2-1/2 insufficientMaterialClaim 39"},
      {{kRookUpBlackToMove, Event::kLeave}, "1-0 timeout 33"},
      {{kRookUpWhiteToMove, Event::kLeave}, "1/2-1/2 timeout 33"},
      {{.fen = kRookUpWhiteToMove, .event = Event::kLeave, .by = kBlack},
       "* started 20",
       "1-0 timeout 33"},
  });
}

TEST(RuleBooks, ADrawOfferMayBeAnAcceptanceOrAClaim) {
  constexpr Event kOffer = Event::kDrawOffer;
  ExpectPrecedents({
      {{kRookUpBlackToMove, kOffer}, "* started 20"},
      {{.fen = kRookUpBlackToMove, .event = kOffer, .offer = kWhite}, "1/2-1/2 draw 34"},
      {{.fen = kRookUpBlackToMove, .event = kOffer, .offer = kBlack}, "* started 20"},
      {{kRookUpWhiteToMove, kOffer}, "1/2-1/2 insufficientMaterialClaim 39", "* started 20"},
      {{.fen = "", .event = kOffer, .moves = kThreefold}, "1/2-1/2 draw 34"},
      {{.fen = "", .event = kOffer, .moves = kThreefold, .by = kBlack},
       "1/2-1/2 draw 34",
       "* started 20"},
      {{"7k/8/6K1/8/8/8/8/R7 b - - 100 90", kOffer}, "* started 20", "1/2-1/2 draw 34"},
      {{kPawnWall, kOffer},
       "* started 20",
       "1/2-1/2 draw 34",
       "1/2-1/2 insufficientMaterialClaim 39"},
  });
}

TEST(RuleBooks, AGameEndsByItselfAfterAMove) {
  constexpr Event kMove = Event::kMove;
  constexpr Variant kStandard = Variant::kStandard;
  const std::string fourfold = absl::StrCat(kThreefold, " Nf3 Nf6 Ng1 Ng8");
  ExpectPrecedents({
      {{"", kMove, kStandard, "e4"}, "* started 20"},
      {{"", kMove, kStandard, "f3 e5 g4 Qh4#"}, "0-1 mate 30"},
      {{"7k/5Q2/6K1/8/8/8/8/8 b", kMove}, "1/2-1/2 stalemate 32"},
      {{"7k/8/6K1/8/8/8/8/N7 b", kMove}, "1/2-1/2 draw 34"},
      {{kPawnWall, kMove}, "* started 20", "1/2-1/2 draw 34", "1/2-1/2 draw 34"},
      {{"7k/8/8/p7/Pp6/8/8/8 b - a3", kMove, Variant::kHorde},
       "1/2-1/2 draw 34",
       "* started 20",
       "* started 20"},
      {{kRookUpWhiteToMove, kMove}, "* started 20"},
      {{"r6k/8/8/6K1/8/8/8/8 w", kMove}, "* started 20"},
      {{"7k/8/6K1/8/8/8/8/R7 b - - 99 90", kMove}, "* started 20"},
      {{"7k/8/6K1/8/8/8/8/R7 b - - 100 90", kMove}, "1/2-1/2 draw 34", "* started 20"},
      {{"7k/8/6K1/8/8/8/8/R7 b - - 150 90", kMove}, "1/2-1/2 draw 34"},
      {{"7k/8/6K1/8/8/8/8/R7 w - - 149 90", kMove, kStandard, "Ra8#"}, "1-0 mate 30"},
      {{"7k/8/6K1/8/8/8/8/R7/ b - - 150 90", kMove, Variant::kCrazyhouse}, "* started 20"},
      {{"", kMove, kStandard, fourfold}, "* started 20"},
      {{"", kMove, kStandard, fourfold + " Nf3 Nf6 Ng1 Ng8"}, "1/2-1/2 draw 34"},
      {{"7k/8/8/8/8/4K3/8/8 w", kMove, Variant::kKingOfTheHill, "Ke4"}, "1-0 variantEnd 60"},
      {{"8/8/8/8/8/p7/P7/8 w", kMove, Variant::kAntichess}, "1-0 variantEnd 60"},
      {{"8/k6K/8/8/8/8/8/8 w", kMove, Variant::kRacingKings, "Kh8"}, "* started 20"},
      {{"8/k6K/8/8/8/8/8/8 w", kMove, Variant::kRacingKings, "Kh8 Ka8"}, "1/2-1/2 draw 34"},
  });
}

TEST(RuleBooks, LichessCallsATieWithoutAMoveStalemate) {
  ExpectPrecedents({{{"7K/5k2/8/8/8/3b4/8/8 b", Event::kMove, Variant::kRacingKings, "Kf8"},
                     "1/2-1/2 stalemate 32",
                     "1/2-1/2 draw 34"}});
}

TEST(RuleBooks, AnIllegalMoveForfeitsUnlessTheOpponentCannotWin) {
  constexpr char kDrawn[] = "1/2-1/2 insufficientMaterialClaim 39";
  ExpectPrecedents({
      {{kRookUpBlackToMove, Event::kIllegalMove}, "1-0 resign 31"},
      {{.fen = kRookUpBlackToMove, .event = Event::kIllegalMove, .offer = kWhite}, "1-0 resign 31"},
      {{kRookUpWhiteToMove, Event::kIllegalMove}, kDrawn},
      {{kPawnWall, Event::kIllegalMove}, "0-1 resign 31", kDrawn, kDrawn},
  });
}

TEST(RuleBooks, AnEndingOnTheBoardOutranksTheEvent) {
  ExpectPrecedents({
      {{.fen = "", .moves = "f3 e5 g4 Qh4#", .by = kBlack}, "0-1 mate 30"},
      {{"7k/5Q2/6K1/8/8/8/8/8 b", Event::kResign}, "1/2-1/2 stalemate 32"},
  });
}

TEST(Fide, HeedsTheMoveLimitOnlyWhenAsked) {
  Situation situation{"7k/8/2R3K1/8/8/8/8/8 b - - 149 100"};
  EXPECT_EQ(Outcome(RuleBook::kFide, situation), "1-0 outoftime 35");
  situation.limits.move_limit = 150;
  EXPECT_EQ(Outcome(RuleBook::kFide, situation), "1/2-1/2 outoftime 35");
  EXPECT_EQ(Outcome(RuleBook::kLichess, situation), "1-0 outoftime 35");
}

// A server may send its usual limit with every game.
TEST(Fide, CrazyhouseHasNoMoveLimitEvenWhenAsked) {
  for (const char* counter : {"99", "100"}) {
    const Situation situation{.fen = absl::StrCat("k7/8/8/8/8/8/8/K7[QQ] b - - ", counter, " 80"),
                              .variant = Variant::kCrazyhouse,
                              .limits = {.move_limit = 100}};
    EXPECT_EQ(Outcome(RuleBook::kFide, situation), "1-0 outoftime 35") << counter;
  }
}

TEST(Fide, WithoutAProofTheFlaggedPlayerLosesAndIsToldSo) {
  const Situation situation{.fen = "7k/8/8/8/8/8/8/KBN5 b", .limits = {.max_nodes = 1}};
  const auto [ruling, evidence] = DecideOn(RuleBook::kFide, situation).value();
  EXPECT_EQ(ruling.winner, kWhite);
  EXPECT_EQ(evidence.at(0).reason, Reason::kOutOfNodes);
  EXPECT_NE(ruling.explanation.find("undetermined"), std::string::npos);
}

TEST(RuleBooks, ADeadPositionHasBothProofsAndOneSentence) {
  for (RuleBook book : {RuleBook::kFide, RuleBook::kUscf, RuleBook::kLichessExact}) {
    for (const char* fen : {kPawnWall, "7k/8/8/8/8/8/8/KB6 b", "6Rk/8/7K/8/8/8/8/8 b"}) {
      const auto [ruling, evidence] = DecideOn(book, {fen, Event::kMove}).value();
      EXPECT_EQ(ruling.cause, Cause::kDeadPosition) << fen;
      EXPECT_TRUE(evidence.at(0).verified && evidence.at(1).verified) << fen;
      EXPECT_EQ(ruling.explanation.find('.'), ruling.explanation.size() - 1) << ruling.explanation;
    }
  }
  const Decision forced = DecideOn(RuleBook::kFide, {"6Rk/8/7K/8/8/8/8/8 b", Event::kMove}).value();
  EXPECT_EQ(forced.evidence.at(0).side, kWhite);
  EXPECT_EQ(forced.evidence.at(1).reason, Reason::kMaterial);
}

TEST(Fide, AgreesNoDrawBeforeBothHaveMoved) {
  const auto accepted_after = [](const char* moves, Color offer) {
    return RuleOn(RuleBook::kFide,
                  {.fen = "", .event = Event::kDrawOffer, .moves = moves, .offer = offer});
  };
  EXPECT_EQ(accepted_after("", kBlack).Result(), "*");
  EXPECT_EQ(accepted_after("e4", kWhite).Result(), "*");
  EXPECT_EQ(accepted_after("e4", kWhite).article, "FIDE 5.2.3");
  EXPECT_EQ(accepted_after("Nf3 Nf6", kBlack).Result(), "1/2-1/2");
}

TEST(FideOnline, DiffersFromTheLawsInAutomaticDrawsAndResignation) {
  const struct {
    Situation situation;
    const char* fide;
    const char* online;
  } cases[] = {
      {{kPawnWall}, "1/2-1/2", "1/2-1/2"},
      {{kRookUpBlackToMove}, "1-0", "1-0"},
      {{"", Event::kMove, Variant::kStandard, kThreefold}, "*", "1/2-1/2"},
      {{"7k/8/6K1/8/8/8/8/R7 b - - 100 90", Event::kMove}, "*", "1/2-1/2"},
      {{kRookUpWhiteToMove, Event::kResign}, "1/2-1/2", "0-1"},
      {{kPawnWall, Event::kResign}, "1/2-1/2", "1/2-1/2"},
  };
  for (const auto& [situation, fide, online] : cases) {
    EXPECT_EQ(RuleOn(RuleBook::kFide, situation).Result(), fide) << situation.fen;
    EXPECT_EQ(RuleOn(RuleBook::kFideOnline, situation).Result(), online) << situation.fen;
  }
}

TEST(RuleBooks, AMoveNeitherAcceptsNorClaimsADraw) {
  for (RuleBook book : kRuleBooks) {
    const Situation offered = {.fen = kRookUpBlackToMove, .event = Event::kMove, .offer = kWhite};
    EXPECT_EQ(RuleOn(book, offered).cause, Cause::kNextTurn) << RuleBookKey(book);
  }
  for (RuleBook book : {RuleBook::kFide, RuleBook::kUscf}) {
    EXPECT_EQ(RuleOn(book, {"", Event::kMove, Variant::kStandard, kThreefold}).Result(), "*");
    EXPECT_EQ(RuleOn(book, {"7k/8/6K1/8/8/8/8/R7 b - - 100 90", Event::kMove}).Result(), "*");
  }
}

TEST(RuleBooks, BothFlagsDrawUnderTheBooksThatRuleOnThem) {
  for (RuleBook book : {RuleBook::kFide, RuleBook::kUscf}) {
    EXPECT_EQ(RuleOn(book, {kRookUpBlackToMove, Event::kBothFlags}).Result(), "1/2-1/2");
    EXPECT_EQ(RuleOn(book, {"", Event::kBothFlags, Variant::kStandard, "f3 e5 g4 Qh4#"}).Result(),
              "0-1");
  }
  for (RuleBook book : {RuleBook::kLichess, RuleBook::kLichessExact, RuleBook::kChesscom}) {
    EXPECT_TRUE(
        absl::IsUnimplemented(DecideOn(book, {kRookUpBlackToMove, Event::kBothFlags}).status()));
  }
}

TEST(RuleBooks, AreKnownByKeyAndTitle) {
  for (RuleBook book : kRuleBooks) {
    EXPECT_EQ(ParseRuleBook(RuleBookKey(book)).value(), book);
    EXPECT_EQ(ParseRuleBook(RuleBookTitle(book)).value(), book);
  }
  EXPECT_EQ(ParseRuleBook("LICHESS_EXACT").value(), RuleBook::kLichessExact);
  EXPECT_FALSE(ParseRuleBook("icc").ok());
}

}  // namespace
}  // namespace flagfall
