#include "adjudicator/notation/moves.h"

#include <gtest/gtest.h>

#include "adjudicator/board/board.h"
#include "adjudicator/notation/names.h"
#include "tests/support/positions.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

using enum Variant;

struct MoveCase {
  Variant variant;
  const char* fen;
  const char* text;
  const char* expected;
};

constexpr const char* kCastles = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq";

TEST(Moves, RoundTripInSanAndUciInEveryVariant) {
  for (Variant variant : kVariants) {
    for (const Position& pos : AssortedPositions(variant, 800)) {
      for (Move move : LegalMoves(pos)) {
        for (const std::string& text : {WriteSan(pos, move), WriteUci(variant, move)}) {
          ASSERT_TRUE(FindMove(pos, text) == move) << WriteFen(pos) << ": " << text;
        }
      }
    }
  }
}

TEST(Moves, AreReadInManySpellingsAndWrittenInOne) {
  const MoveCase cases[] = {
      {kStandard, "", "Ng1-f3!?", "Nf3 g1f3"},
      {kStandard, kCastles, "0-0", "O-O e1g1"},
      {kStandard, kCastles, "e1a1", "O-O-O e1c1"},
      {kChess960, kCastles, "e1g1", "O-O e1h1"},
      {kFromPosition, "4k3/8/8/8/8/8/8/5KR1 w K", "f1g1", "O-O f1g1"},
      {kStandard, "7k/P7/8/8/8/8/8/K7 w", "a8Q", "a8=Q+ a7a8q"},
      {kStandard, "7k/8/8/1pP5/8/8/8/K7 w - b6", "cxb6 e.p.", "cxb6 c5b6"},
      {kStandard, "7k/8/8/1pP5/8/8/8/K7 w - b6", "cxb6ep", "cxb6 c5b6"},
      {kStandard, "7k/8/8/8/8/8/8/KN3N2 w", "b1d2", "Nbd2 b1d2"},
      {kStandard, "7k/8/8/8/8/1N6/8/KN6 w", "b1d2", "N1d2 b1d2"},
      {kStandard, "7k/8/8/8/8/1N6/8/KN3N2 w", "b1d2", "Nb1d2 b1d2"},
      {kStandard, "7k/8/8/8/8/5N2/8/KN5r w", "Nd4", "Nd4 f3d4"},
      {kStandard, "7k/8/8/8/8/5N2/8/KN5r w", "Nd2", "Nd2 f3d2"},
      {kStandard, "7k/8/6K1/8/8/8/8/R7 w", "Ra8", "Ra8# a1a8"},
      {kAntichess, "8/P7/8/8/8/8/8/7k w", "a7a8k", "a8=K a7a8k"},
      {kAntichess, "8/8/8/8/8/8/8/R6k w", "a1h1", "Rxh1# a1h1"},
      {kCrazyhouse, "7k/8/8/8/8/8/8/K7/P w", "@g7", "P@g7+ P@g7"},
  };
  for (const auto& [variant, fen, text, expected] : cases) {
    const Position pos = Fen(fen, variant);
    const absl::StatusOr<Move> move = ParseMove(pos, text);
    ASSERT_TRUE(move.ok()) << move.status();
    EXPECT_EQ(WriteSan(pos, *move) + " " + WriteUci(variant, *move), expected);
  }
}

TEST(Moves, NonsenseIsNotAMove) {
  for (const char* text :
       {"", "+", "e", "e9", "Xe4", "O", "O-O-O-O", "=Q", "NN@e4", "e.p.", "0000"}) {
    EXPECT_EQ(ParseMove(StartPosition(kStandard), text).status().message(),
              Quoted(text) + " is not a move in SAN or UCI");
  }
}

TEST(Refusals, SayWhatStopsTheMove) {
  const MoveCase cases[] = {
      {kStandard, "", "g1g3", "a knight cannot move from g1 to g3"},
      {kStandard, "", "Ne4", "a knight cannot move from b1 or g1 to e4"},
      {kStandard, "", "e5", "a pawn cannot move from e2 to e5"},
      {kStandard, "", "e3e4", "there is no piece on e3"},
      {kStandard, "", "e7e5", "the pawn on e7 is Black's, and White is to move"},
      {kStandard, "", "Ne2e4", "the pawn on e2 is not a knight"},
      {kStandard, "", "Ndf3", "White has no knight on the d-file"},
      {kStandard, "", "Bc4", "the bishop on f1 is blocked by the pawn on e2"},
      {kStandard, "", "Nd2", "the knight on b1 is blocked by the pawn on d2"},
      {kStandard, "", "exd3", "the pawn on e2 has nothing to capture on d3"},
      {kStandard, "", "e4=Q", "a pawn promotes only on the last rank"},
      {kStandard, "", "g1f3q", "a knight cannot promote"},
      {kStandard, "", "N@e4", "pieces are dropped only in Crazyhouse"},
      {kStandard, "", "e1g1", "castling is blocked by the bishop on f1"},
      {kStandard, kCastles, "Kh1", "a king cannot move from e1 to h1"},
      {kStandard, "7k/8/8/p7/P7/8/8/K7 w", "a5", "the pawn on a4 is blocked by the pawn on a5"},
      {kStandard, "7k/P7/8/8/8/8/8/K7 w", "a8", "must name its promotion"},
      {kStandard, "7k/P7/8/8/8/8/8/K7 w", "a8=K", "a pawn cannot promote to a king"},
      {kStandard, "7k/8/8/8/8/8/8/KN5r w", "Nc3", "the knight on b1 is pinned by the rook on h1"},
      {kStandard, "7k/8/8/8/8/8/P7/K6r w", "a3", "the king is left in check from the rook on h1"},
      {kStandard, "7k/8/8/8/8/8/7r/K7 w", "Ka2", "would move into check from the rook on h2"},
      {kStandard, "7k/8/8/1pP5/8/8/8/K7 w", "cxb6", "en passant has lapsed: the pawn on b5"},
      {kStandard, "7k/8/8/KpP4r/8/8/8/8 w - b6", "cxb6", "expose the king to the rook on h5"},
      {kStandard, "k7/8/8/8/8/8/8/4K2R b K", "O-O", "Black has no right to castle on the king's"},
      {kStandard, "k3r3/8/8/8/8/8/8/4K2R w K", "O-O", "while in check from the rook on e8"},
      {kStandard, "k4r2/8/8/8/8/8/8/4K2R w K", "O-O", "through check on f1 from the rook on f8"},
      {kStandard, "k4r2/8/8/8/8/8/8/4KR2 w F", "O-O", "through check on f1 from the rook on f8"},
      {kStandard, "k5r1/8/8/8/8/8/8/4K2R w K", "e1h1", "castle into check from the rook on g8"},
      {kStandard, "R6k/8/6K1/8/8/8/8/8 b", "Kg8", "the game is already over"},
      {kStandard, "7k/8/8/8/8/8/8/KN3N2 w", "Nd2", "ambiguous: it may start from b1 or f1"},
      {kAntichess, "8/8/8/8/8/8/8/R6k w", "Ra2", "compulsory, and the rook on a1 can take on h1"},
      {kAntichess, "", "O-O", "Antichess has no castling"},
      {kAtomic, "7k/8/8/8/8/8/n7/K7 w", "Kxa2", "a king cannot capture in Atomic"},
      {kAtomic, "7k/8/8/8/8/8/n5R1/K7 w", "Rxa2", "the explosion would destroy White's own king"},
      {kRacingKings, "8/7k/8/8/8/8/8/KR6 w", "Rb7", "no move may give check in Racing Kings"},
      {kCrazyhouse, "", "N@e4", "White has no knight in the pocket"},
      {kCrazyhouse, "7k/8/8/8/8/8/8/K7/P w", "P@a8", "cannot be dropped on the first or last rank"},
      {kCrazyhouse, "7k/8/8/8/8/8/8/K7/N w", "N@h8", "the drop is blocked by the king on h8"},
      {kCrazyhouse, "7k/8/8/8/8/8/8/K6r/N w", "N@e4", "left in check from the rook on h1"},
  };
  for (const auto& [variant, fen, text, expected] : cases) {
    const std::string message(ParseMove(Fen(fen, variant), text).status().message());
    EXPECT_TRUE(message.starts_with(Quoted(text) + " is ")) << message;
    EXPECT_NE(message.find(expected), std::string::npos) << message;
  }
}

// The explanation of last resort speaks of Racing Kings, so it shows when a cause is overlooked.
TEST(Refusals, AlwaysFindARealCause) {
  for (Variant variant : kVariants) {
    for (const Position& pos : AssortedPositions(variant, 150)) {
      std::vector<std::string> texts = {"O-O", "O-O-O", "Q@e4", "K@e4", "b8=Q", "b1=N"};
      for (Square from : Squares(pos.Men(pos.turn))) {
        for (Square to : Squares(QueenAttacks(from, pos.Occupied()) | KnightAttacks(from))) {
          texts.push_back(SquareName(from) + SquareName(to));
        }
      }
      for (const std::string& text : texts) {
        const std::string message(ParseMove(pos, text).status().message());
        ASSERT_EQ(message.find("the man "), std::string::npos) << WriteFen(pos) << message;
        ASSERT_TRUE(variant == kRacingKings || !message.ends_with("Racing Kings"))
            << WriteFen(pos) << message;
      }
    }
  }
}

}  // namespace
}  // namespace flagfall
