#include <gtest/gtest.h>

#include <set>

#include "adjudicator/protocol/ruling_message.h"
#include "tests/rules/situation.h"

namespace flagfall {
namespace {

struct CauseCase {
  v1::Cause cause;
  RuleBook book;
  const char* article;
  Situation situation;
};

std::vector<CauseCase> CauseCases() {
  using enum Event;
  using enum RuleBook;
  using enum Variant;
  const std::string rook_ending = "7k/8/6K1/8/8/8/8/R7 b - - ";
  const std::string fivefold = absl::StrCat(kThreefold, " ", kThreefold);
  return {
      {v1::CAUSE_CHECKMATE, kFide, "FIDE 5.1.1", {"", kFlag, kStandard, "f3 e5 g4 Qh4#"}},
      {v1::CAUSE_KING_IN_THE_CENTER,
       kFide,
       "King of the Hill rules",
       {"7k/8/8/8/4K3/8/8/8 b", kMove, kKingOfTheHill}},
      {v1::CAUSE_THIRD_CHECK,
       kLichess,
       "Three-check rules",
       {"7k/8/8/8/8/8/8/KR6 w - - 0 1 +2+0", kMove, kThreeCheck, "Rh1"}},
      {v1::CAUSE_KING_EXPLODED,
       kFide,
       "Atomic rules",
       {"6nk/8/8/8/8/8/8/K5R1 w", kMove, kAtomic, "Rxg8"}},
      {v1::CAUSE_HORDE_CAPTURED,
       kFide,
       "Horde rules",
       {"7k/7P/8/8/8/8/8/8 b", kMove, kHorde, "Kxh7"}},
      {v1::CAUSE_RACE_WON,
       kFide,
       "Racing Kings rules",
       {"8/k7/8/8/8/8/8/7K b", kMove, kRacingKings, "Ka8"}},
      {v1::CAUSE_NO_PIECES_LEFT,
       kFide,
       "Antichess rules",
       {"7k/7P/8/8/8/8/8/8 b", kMove, kAntichess, "Kxh7"}},
      {v1::CAUSE_NO_MOVES_LEFT,
       kFide,
       "Antichess rules",
       {"8/8/8/8/8/p7/P7/8 w", kMove, kAntichess}},
      {v1::CAUSE_STALEMATE, kFide, "FIDE 5.2.1", {"7k/5Q2/6K1/8/8/8/8/8 b"}},
      {v1::CAUSE_RACE_TIED,
       kFide,
       "Racing Kings rules",
       {"7K/k7/8/8/8/8/8/8 b", kMove, kRacingKings, "Ka8"}},
      {v1::CAUSE_FIFTY_MOVES, kLichessExact, "Lichess: 50-move rule", {rook_ending + "100", kMove}},
      {v1::CAUSE_FIFTY_MOVES, kFide, "FIDE 9.3", {rook_ending + "100", kDrawOffer}},
      {v1::CAUSE_SEVENTY_FIVE_MOVES, kFide, "FIDE 9.6.2", {rook_ending + "150", kMove}},
      {v1::CAUSE_SEVENTY_FIVE_MOVES, kUscf, "US Chess 14K", {rook_ending + "150", kMove}},
      {v1::CAUSE_MOVE_LIMIT,
       kFide,
       "FIDE 9.6.2",
       {.fen = rook_ending + "60", .limits = {.move_limit = 60}}},
      {v1::CAUSE_REPETITION, kFide, "FIDE 9.2", {"", kDrawOffer, kStandard, kThreefold}},
      {v1::CAUSE_REPETITION, kFide, "FIDE 9.6.1", {"", kMove, kStandard, fivefold}},
      {v1::CAUSE_AGREEMENT,
       kFide,
       "FIDE 5.2.3",
       {.fen = "", .event = kDrawOffer, .moves = "e4 e5", .offer = kBlack}},
      {v1::CAUSE_BOTH_FLAGS, kFide, "FIDE Guidelines III.3.1", {"", kBothFlags}},
      {v1::CAUSE_DEAD_POSITION, kLichessExact, "FIDE 5.2.2", {kPawnWall, kMove}},
      {v1::CAUSE_INSUFFICIENT_MATERIAL,
       kLichess,
       "Lichess: insufficient material",
       {"7k/8/8/8/8/8/8/K7 b", kMove}},
      {v1::CAUSE_CLAIM_OPPONENT_CANNOT_WIN,
       kLichessExact,
       "Lichess: insufficient material claim",
       {kPawnWall, kDrawOffer}},
      {v1::CAUSE_FLAG, kFide, "FIDE 6.9", {kRookUpBlackToMove}},
      {v1::CAUSE_FLAG, kUscf, "US Chess 14E2", {"8/8/8/8/8/p7/2K5/k1N5 b"}},
      {v1::CAUSE_RESIGNATION, kFide, "FIDE 5.1.2", {kRookUpBlackToMove, kResign}},
      {v1::CAUSE_LEAVING, kLichess, "Lichess: leaving", {kRookUpBlackToMove, kLeave}},
      {v1::CAUSE_ILLEGAL_MOVE, kFide, "FIDE 7.5.5", {kRookUpBlackToMove, kIllegalMove}},
      {v1::CAUSE_FLAG_OPPONENT_CANNOT_WIN, kUscf, "US Chess 14E1", {kRookUpWhiteToMove}},
      {v1::CAUSE_RESIGNATION_OPPONENT_CANNOT_WIN, kFide, "FIDE 5.1.2", {kPawnWall, kResign}},
      {v1::CAUSE_LEAVING_OPPONENT_CANNOT_WIN, kFide, "FIDE 6.9", {kPawnWall, kLeave}},
      {v1::CAUSE_ILLEGAL_MOVE_OPPONENT_CANNOT_WIN, kFide, "FIDE 7.5.5", {kPawnWall, kIllegalMove}},
      {v1::CAUSE_FLAG_WITH_DRAW_OFFER,
       kLichess,
       "Lichess: out of time",
       {.fen = "", .offer = kBlack}},
      {v1::CAUSE_NEXT_TURN, kFide, "FIDE 1.2", {"", kMove}},
      {v1::CAUSE_TIME_LEFT, kFide, "FIDE 6.8", {.fen = "", .clock = Clock{{1, 1}}}},
      {v1::CAUSE_DRAW_OFFERED, kFide, "FIDE 9.1", {"", kDrawOffer}},
      {v1::CAUSE_NOT_LEAVERS_TURN,
       kLichess,
       "Lichess: leaving",
       {.fen = "", .event = kLeave, .by = kBlack}},
  };
}

TEST(Causes, EachOfTheProtocolsIsGivenWithItsArticle) {
  std::set<v1::Cause> seen = {v1::CAUSE_UNSPECIFIED};
  for (const auto& [cause, book, article, situation] : CauseCases()) {
    v1::Ruling message;
    ToProto(DecideOn(book, situation).value(), situation.variant, message);
    EXPECT_EQ(v1::Cause_Name(message.cause()), v1::Cause_Name(cause));
    EXPECT_EQ(message.article(), article) << v1::Cause_Name(cause);
    seen.insert(cause);
  }
  EXPECT_EQ(std::ssize(seen), v1::Cause_descriptor()->value_count());
}

TEST(Causes, EveryBookCitesSomethingForEachOfItsRulings) {
  for (const CauseCase& row : CauseCases()) {
    for (RuleBook book : kRuleBooks) {
      if (!DecideOn(book, row.situation).ok()) continue;
      EXPECT_NE(RuleOn(book, row.situation).article, "")
          << RuleBookKey(book) << " " << v1::Cause_Name(row.cause);
    }
  }
}

TEST(RuleBookTable, HasEachBookOfTheProtocolUnderItsName) {
  EXPECT_EQ(std::ssize(kRuleBooks) + 1, v1::Rules_descriptor()->value_count());
  for (RuleBook book : kRuleBooks) {
    const std::string name(v1::Rules_Name(ToProto(book)));
    EXPECT_EQ(ParseRuleBook(name.substr(name.find('_') + 1)).value(), book);
  }
}

}  // namespace
}  // namespace flagfall
