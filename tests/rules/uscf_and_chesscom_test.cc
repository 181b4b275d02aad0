#include <gtest/gtest.h>

#include "adjudicator/notation/moves.h"
#include "adjudicator/rules/chesscom.h"
#include "tests/rules/situation.h"

namespace flagfall {
namespace {

constexpr char kKnightMatesByForce[] = "8/8/8/8/8/p7/2K5/k1N5 b";

Ruling RulingAt(RuleBook book, const char* fen, Event event = Event::kFlag,
                const SearchLimits& limits = {.max_nodes = 5000}) {
  return RuleOn(book, {.fen = fen, .event = event, .limits = limits});
}

TEST(MaterialBooks, RuleOnBlacksFlag) {
  constexpr char kWin[] = "1-0";
  constexpr char kDraw[] = "1/2-1/2";
  const struct {
    const char* fen;
    const char* uscf;
    const char* chesscom;
  } cases[] = {
      {"7k/7p/8/8/8/8/8/K7 b", kDraw, kDraw},    {"7k/7p/8/8/8/8/8/KN6 b", kDraw, kDraw},
      {"7k/7p/8/8/8/8/8/KB6 b", kDraw, kDraw},   {kKnightMatesByForce, kWin, kDraw},
      {"5K1k/8/7p/8/8/8/8/1B6 b", kDraw, kDraw}, {"7k/7r/8/8/8/8/8/KNN5 b", kDraw, kWin},
      {"7k/7p/8/8/8/8/8/KNN5 b", kWin, kWin},    {"7k/8/8/8/8/8/8/KBB5 b", kWin, kWin},
      {"7k/7p/8/8/8/8/8/KB1B4 b", kWin, kDraw},  {"7k/8/8/8/8/8/8/KBN5 b", kWin, kWin},
      {"7k/8/8/8/8/8/P7/K7 b", kWin, kWin},      {"6Rk/8/7K/8/8/8/8/8 b", kDraw, kWin},
      {"8/8/8/8/8/1N6/p1K5/k7 b", kWin, kWin},  // Mate is on the board.
  };
  for (const auto& [fen, uscf, chesscom] : cases) {
    EXPECT_EQ(RulingAt(RuleBook::kUscf, fen).Result(), uscf) << fen;
    EXPECT_EQ(RulingAt(RuleBook::kChesscom, fen).Result(), chesscom) << fen;
  }
}

TEST(MaterialBooks, LetAResignationLoseWhateverIsLeft) {
  for (RuleBook book : {RuleBook::kUscf, RuleBook::kChesscom}) {
    EXPECT_EQ(RulingAt(book, "7k/7p/8/8/8/8/8/K7 b", Event::kResign).Result(), "1-0");
    EXPECT_EQ(RulingAt(book, "7k/7p/8/8/8/8/8/K7 b", Event::kLeave).Result(), "1/2-1/2");
  }
}

TEST(MaterialBooks, RefuseOtherVariants) {
  for (RuleBook book : {RuleBook::kUscf, RuleBook::kChesscom}) {
    for (Variant variant : kVariants) {
      EXPECT_EQ(
          DecideOn(book, {"", Event::kFlag, variant}).status().code(),
          HasStandardRules(variant) ? absl::StatusCode::kOk : absl::StatusCode::kUnimplemented);
    }
  }
}

TEST(Uscf, GivesTheLineOfAForcedWin) {
  const Ruling ruling = RulingAt(RuleBook::kUscf, kKnightMatesByForce);
  EXPECT_EQ(WriteSanLine(Fen(kKnightMatesByForce), ruling.forced_line), "1... a2 2. Nb3#");
  EXPECT_FALSE(ruling.cut_short);
}

TEST(Uscf, SaysHowFarItLooked) {
  const Ruling ruling = RulingAt(RuleBook::kUscf, "7k/7p/8/8/8/8/8/KN6 b");
  EXPECT_FALSE(ruling.cut_short);
  EXPECT_GE(ruling.forced_depth, 4);
  EXPECT_NE(ruling.explanation.find(std::to_string(ruling.forced_depth / 2) + " moves deep"),
            std::string::npos);
}

TEST(Uscf, ASearchThatIsCutShortDrawsOnlyWithAProof) {
  const std::atomic<bool> stop = true;
  const Ruling ruling =
      RulingAt(RuleBook::kUscf, "7k/7p/8/8/8/8/8/KN6 b", Event::kFlag, {.stop = &stop});
  EXPECT_EQ(ruling.Result(), "1-0");
  EXPECT_TRUE(ruling.cut_short);
  EXPECT_TRUE(
      RulingAt(RuleBook::kUscf, "7k/7q/8/8/8/8/8/KN6 b", Event::kFlag, {.stop = &stop}).IsDraw());
}

TEST(Uscf, AFlagIsADrawWheneverTheOpponentCannotMate) {
  for (const char* fen : {kPawnWall, "7k/8/8/8/8/8/8/KB1B4 b", "8/8/4k3/8/2r5/4B3/3B4/4K3 b"}) {
    const auto [ruling, evidence] = DecideOn(RuleBook::kUscf, {fen}).value();
    EXPECT_TRUE(ruling.IsDraw()) << fen;
    EXPECT_EQ(ruling.status, GameStatus::kOutOfTime);
    EXPECT_EQ(ruling.article, "US Chess 14D4");
    EXPECT_TRUE(evidence.at(0).verified);
  }
}

TEST(Uscf, FiveRepetitionsMustBeConsecutive) {
  const auto after = [](const std::string& moves) {
    return RuleOn(RuleBook::kUscf, {"", Event::kMove, Variant::kStandard, moves}).Result();
  };
  EXPECT_EQ(after(absl::StrCat(kThreefold, " ", kThreefold)), "1/2-1/2");
  EXPECT_EQ(after(absl::StrCat(kThreefold, " Nf3 Nf6 Ng5 Ng4 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8")),
            "*");
}

TEST(Uscf, CitesNoFideArticle) {
  for (const char* fen : {kPawnWall, kRookUpBlackToMove, kRookUpWhiteToMove,
                          "7k/8/6K1/8/8/8/8/R7 b - - 100 90", "7k/8/6K1/8/8/8/8/R7 b - - 150 90"}) {
    for (Event event : {Event::kFlag, Event::kResign, Event::kLeave, Event::kDrawOffer,
                        Event::kMove, Event::kIllegalMove, Event::kBothFlags}) {
      EXPECT_TRUE(RulingAt(RuleBook::kUscf, fen, event).article.starts_with("US Chess")) << fen;
    }
  }
}

TEST(Chesscom, ItsRuleForBishopsOfOneColourIsKnownFrom2025) {
  const Position bishops = Fen("7k/7p/8/8/8/8/8/KB1B4 b");
  EXPECT_FALSE(IsChesscomRuleKnown(bishops, kWhite, 2024));
  EXPECT_TRUE(IsChesscomRuleKnown(bishops, kWhite, 2025));
  EXPECT_TRUE(IsChesscomRuleKnown(Fen("7k/7p/8/8/8/8/8/KB6 b"), kWhite, 2024));
}

TEST(Uscf, AnAutomaticDrawComesBeforeTheFlag) {
  EXPECT_EQ(RulingAt(RuleBook::kUscf, "7k/8/8/8/8/8/8/KR6 b - - 149 100").Result(), "1-0");
  EXPECT_EQ(RulingAt(RuleBook::kUscf, "7k/8/8/8/8/8/8/KR6 b - - 150 100").Result(), "1/2-1/2");
}

TEST(Chesscom, EndsTheGameByItselfWhenNeitherSideCanForceMate) {
  for (const auto& [fen, over] : {std::pair{"7k/8/8/8/8/8/8/KNN5 b", true},
                                  {"6bk/8/8/8/8/8/8/KN6 b", true},
                                  {"6bk/8/8/8/8/8/8/KNN5 b", false},
                                  {"7k/8/8/8/8/8/8/KR6 b - - 99 80", false},
                                  {"7k/8/8/8/8/8/8/KR6 b - - 100 80", true}}) {
    EXPECT_EQ(RulingAt(RuleBook::kChesscom, fen, Event::kMove).EndsGame(), over) << fen;
  }
}

}  // namespace
}  // namespace flagfall
