#include "adjudicator/formats/pasted/pasted.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// The variant and the last position, or the error.
std::string Pasted(std::string_view text, std::string_view more_moves = "") {
  const auto pasted = ReadPasted(text, {}, more_moves);
  if (!pasted.ok()) return std::string(pasted.status().message());
  const Position& pos = (*pasted)->game.positions.back();
  return VariantKey(pos.variant) + " " + WriteFen(pos);
}

TEST(Pasted, ReadsEveryFormOfOnePosition) {
  for (const char* text : {
           "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2",
           "\uFEFF \"rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR\u00A0w KQkq - 0 2\"\r\n",
           "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR_w_KQkq_-_0_2",
           "https://lichess.org/editor/rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR_w_KQkq_-_0_2"
           "?color=white",
           "lichess.org/analysis/standard/rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/"
           "RNBQKBNR%20w%20KQkq%20-%200%202#1",
           "https://lichess.org/editor?fen=rnbqkbnr%2Fpppp1ppp%2F8%2F4p3%2F4P3%2F8%2FPPPP1PPP%2F"
           "RNBQKBNR+w+KQkq+-+0+2",
           "https://lichess.org/analysis/pgn/e4_e5",
           "https://lichess.org/analysis/pgn/e4_e5_Nf3#2",
           "https://www.chess.com/analysis?pgn=1.+e4+e5&tab=analysis",
           R"({"status":"started","moves":"e4 e5"})",
           "1. e4 {best by test} (1. d4 d5) 1... e5?! $2 1/2-1/2",
           "e2e4 e7e5",
           "[Event \"?\"]\r\n\r\n1.e4 e5 *\r\n",
       }) {
    EXPECT_EQ(Pasted(text), "standard rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2")
        << text;
  }
}

TEST(Pasted, TakesTheVariantThatTheTextNames) {
  for (const char* text :
       {"4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +1+0",
        "https://lichess.org/analysis/threeCheck/4k3/8/8/8/8/8/8/R3K3_w_-_-_0_1_+1+0",
        "https://lichess.org/editor/4k3/8/8/8/8/8/8/R3K3_w_-_-_2+3_0_1?variant=threeCheck",
        "[Variant \"Three-check\"]\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +1+0\"]\n\n*"}) {
    EXPECT_EQ(Pasted(text), "threeCheck 4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +1+0") << text;
  }
}

TEST(Pasted, SaysWhoLostAndHow) {
  const struct {
    const char* text;
    Color loser;
    Termination ending;
  } cases[] = {{"1. e4 e5 2. Nf3 { White ran out of time } 0-1", kWhite, Termination::kFlag},
               {"e4 { White resigns. }", kWhite, Termination::kResignation},
               {"[Result \"1-0\"]\n\n1. e4 e5 1-0\n\n[Result \"0-1\"]\n\n1. d4 0-1\n", kBlack,
                Termination::kUnstated}};
  for (const auto& [text, loser, ending] : cases) {
    const auto pasted = ReadPasted(text).value();
    EXPECT_EQ(LoserOf(*pasted), loser) << text;
    EXPECT_EQ(pasted->record.termination, ending) << text;
    EXPECT_EQ(pasted->more_games, text[0] == '[');
  }
}

TEST(Pasted, PromotesToAQueenWhenUciNamesNoPiece) {
  EXPECT_EQ(Pasted("8/P6k/8/8/8/8/p7/7K w", "a7a8 a2a1"), "standard Q7/7k/8/8/8/8/8/q6K w - - 0 2");
}

TEST(Pasted, NamesTheFault) {
  for (const auto& [text, fault] :
       {std::pair{"https://lichess.org/abcdefgh", "https://lichess.org/game/export/abcdefgh"},
        {"https://lichess.org/abcdEFGH/black/analysis", "game/export/abcdEFGH"},
        {"lichess.org/analysis#34", "neither a position"},
        {"lichess.org/analysis/pgn/e4#2", "points past"},
        {" ", "no position"},
        {"1. e4 e5\nhttps://lichess.org/analysis/pgn/d4", "a link after"},
        {"8/8/8 w", "FEN: "},
        {"hello", "is not a FEN, a PGN"},
        {"1. e4 e5 2. Ke3", "White's move 2"},
        {"lichess.org/editor?variant=bughouse", "not covered"}}) {
    EXPECT_THAT(Pasted(text), testing::HasSubstr(fault));
  }
  EXPECT_THAT(Pasted("startpos", "e5"), testing::StartsWith("moves: White's move 1"));
}

}  // namespace
}  // namespace flagfall
