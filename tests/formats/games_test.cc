// From text to records, and from records to positions.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/board/board.h"
#include "adjudicator/formats/byte_masks.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/pgn/fast_replay.h"
#include "adjudicator/formats/pgn/pgn_record.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "tests/formats/packing.h"
#include "tests/fuzz/checks.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

using Texts = std::vector<std::string>;

// The final FEN, or why there is none.
std::string EndOf(const GameRecord& record) {
  const absl::StatusOr<FinalPosition> end = ReplayToEnd(record);
  return end.ok() ? WriteFen(end->pos) : std::string(end.status().message());
}

std::string EndOfMoves(std::string_view movetext) {
  GameRecord record;
  record.movetext = movetext;
  return EndOf(record);
}

template <typename Describe>
auto DescribeGames(std::string_view text, Describe describe) {
  const auto reader = GameReader::For({RecognizeFormat(text).value(), text});
  std::vector<decltype(describe(GameRecord()))> games;
  for (GameRecord record; !reader->Next(record).empty();) games.push_back(describe(record));
  return games;
}

TEST(ByteMasks, AgreeWithAPlainLoop) {
  Dice dice(2);
  std::string text(200, ' ');
  for (char& byte : text) byte = dice.Pick(std::string_view("09/:{\x80\xB0 "));
  for (size_t at = 0; at < text.size(); ++at) {
    uint64_t digits = 0;
    for (size_t i = 0; i < ByteMasks::kWidth && at + i < text.size(); ++i) {
      digits |= uint64_t{IsDigit(text[at + i])} << i;
    }
    EXPECT_EQ((ByteMasks(text, at).AnyOf<'0', '9'>()), digits);
    EXPECT_EQ((FindAnyOf<'{', '\x80'>(text, at)),
              std::min(text.find_first_of("{\x80", at), text.size()));
  }
}

TEST(Pgn, GamesAreFoundHoweverTheFileWasSaved) {
  for (const char* text : {
           "[White \"a\"]\n\n1. e4 1-0\n\n[White \"b\"]\n\n1. d4 *\n",
           "[Round \"1\"] replayed\n[Site \"?\"]\n{late}\n[White \"a\"]\ne4\n[Black \"?\"][White "
           "\"b\"] d4",
           "[White \"a\"]\r1. e4 1-0\r[White \"b\"]\r1. d4\r",
           "\xEF\xBB\xBF[White \"a\"]\r\n1. e4 1-0\xEF\xBB\xBF[White \"b\"]\r\n1. d4 *",
           "My games [all]\n1. Introduction\n  [white \"a\"]\n1. e4 1-0\nGame 2\n[ WHITE  \"b\" ] "
           "1. d4",
           "[Event \"\\\"]\n[White \"a\"] 1. e4 1-0 [Event \"x \"y\" ]z\"][White \"b\"] 1. d4 *",
           "[Event \"?\"]\n\n% note\n[White a]\n\n1. e4 {\n[White \"c\"]\n} *\n[White “b”]\n1. d4 "
           "*",
           "[White \"a\"]\n1. e4\n[White \"b\"]\n1. d4 {see\n1-0\n1. c4} *",
       }) {
    const auto describe = [](const GameRecord& record) {
      return std::string(record.white) + EndOf(record);
    };
    EXPECT_EQ(DescribeGames(text, describe),
              (Texts{"a" + EndOfMoves("e4"), "b" + EndOfMoves("d4")}))
        << text;
  }
}

TEST(Pgn, AGameWithoutMovesOrTagsIsStillOne) {
  EXPECT_EQ(
      DescribeGames("[A \"1\"]\n\n[A \"2\"]\n1. e4 *\n\n1. d4 1-0\n1.c4 {open\n[A \"3\"]", EndOf),
      (Texts{EndOfMoves(""), EndOfMoves("e4"), EndOfMoves("d4"), "a comment is never closed with }",
             EndOfMoves("")}));
}

TEST(Pgn, EachDialectMarksItsTimeouts) {
  using enum Termination;
  const std::string text = TextOfFile("tests/data/dialects.pgn");
  const std::vector<std::pair<Termination, Origin>> expected = {
      {kFlagOrLeft, Origin::kLichess}, {kLeft, Origin::kLichess}, {kFlag, Origin::kChessCom},
      {kFlag, Origin::kFastchess},     {kFlag, Origin::kUnknown}, {kFlag, Origin::kUnknown},
      {kFlag, Origin::kUnknown},       {kFlag, Origin::kUnknown}, {kResignation, Origin::kUnknown}};
  EXPECT_EQ(DescribeGames(text,
                          [](const GameRecord& record) {
                            EXPECT_EQ(Replay(record).status, absl::OkStatus()) << record.movetext;
                            return std::pair(record.termination, record.origin);
                          }),
            expected);
}

TEST(Pgn, OnlyTheWayItEndedMakesATimeout) {
  const std::pair<const char*, bool> cases[] = {
      {"[termination \"TIME FORFEIT\"] *", true},
      {"[Termination \"Game drawn by timeout vs insufficient material\"] *", true},
      {"[TerminationDetails \"White loses on time\"] *", true},
      {"1. e4 {+0.3/9, Draw by timeout} 1/2-1/2", true},
      {"1. e4 {Black forfeits on time} {[%clk 0:00:01]} 1-0", true},
      {"1. e4 1-0 {White wins on time}", true},
      {"1. e4 {[%clk 0:00:01] Zeit} 1-0", true},
      {"[Termination \"won_on_time won by resignation\"] *", false},
      {"[Termination \"Time won by checkmate\"] *", false},
      {"1. e4 {He once lost on time here.} e5 1-0", false},
      {"1. e4 {Just in time} 1-0", false},
      {"1. e4 {White nearly lost on time} 1/2-1/2", false},
      {"1. e4 {Black could have won on time but offered a draw} 1/2-1/2", false},
      {"1. e4 {Both players lost on time} 1/2-1/2", false},
      {"[Termination \"time forfeit\"] 1. e4 {Both flags fell} 1/2-1/2", false},
      {"[Termination \"time forfeit\"] 1. e4 {Both flags fell} 1-0", true},
      {"[Termination \"time forfeit\"] 1. e4 {Draw by arbiter decision} 1/2-1/2", false},
      {"[Termination \"time forfeit\"] 1. e4 {Draw by insufficient material} 1/2-1/2", true},
      {"1. e4 {Black forfeits by disconnection} 1-0", false}};
  for (const auto& [text, timeout] : cases) {
    PgnGame game;
    ASSERT_TRUE(PgnReader(text).Next(game));
    EXPECT_EQ(IsTimeout(RecordOf(game).termination), timeout) << text;
  }
}

TEST(Dates, AreReadOnlyAsFarAsTheyAreCertain) {
  const std::pair<const char*, int> cases[] = {
      {"2019.03.04", 20190304}, {"2019-3-4T12:00", 20190304}, {"2019.03.??", 20190300},
      {"????.??.??", 0},        {"25.03.2019", 20190325},     {"03/25/2019", 20190325},
      {"03/04/2019", 20190000}, {"2019.13.01", 20190000},     {"99999999999.1.1", 0}};
  for (const auto& [text, number] : cases) {
    const GameDate date = ParseGameDate(text);
    EXPECT_EQ(date.year * 10'000 + date.month * 100 + date.day, number) << text;
  }
}

TEST(Json, LichessChessComAndTheLogAreToldApart) {
  using enum Termination;
  using enum GameResult;
  const std::string text = TextOfFile("tests/data/games.ndjson");
  const std::vector<std::tuple<Origin, Termination, GameResult, size_t>> expected = {
      {Origin::kLichess, kOther, kBlackWins, 5},
      {Origin::kLichess, kFlag, kWhiteWins, 3},
      {Origin::kLichess, kLeft, kBlackWins, 7},
      {Origin::kChessCom, kFlag, kDraw, 2},
      {Origin::kDaemonLog, kFlag, kBlackWins, 2}};
  EXPECT_EQ(DescribeGames(text,
                          [](const GameRecord& record) {
                            EXPECT_EQ(record.date.year, 2026);
                            return std::tuple(record.origin, record.termination, record.result,
                                              Replay(record).positions.size());
                          }),
            expected);
}

TEST(Json, ABadRecordDoesNotTakeTheNextWithIt) {
  const std::string good = R"({"status":"mate"})";
  const std::pair<std::string, const char*> cases[] = {
      {R"({"status":"ma)", "bad JSON"},
      {R"({"players":{"white":)", "bad JSON"},
      {"Too many requests", "bad JSON"},
      {R"({"error":"x"})", "not a game"},
      {R"({"status":"outoftime","winner":"white"})", "without its moves"},
      {R"({"flagfallLog":2})", "later release"},
      {R"({"a":)" + std::string(1'000, '[') + std::string(1'000, ']') + "}", "nested"},
      {std::string(5'000, '[') + std::string(5'000, ']'), "nested"}};
  for (const auto& [bad, cause] : cases) {
    const std::string text = absl::StrCat("// My games\n", good, "\n", bad, "\n", good, good);
    const auto faults = DescribeGames(text, [](const GameRecord& game) { return game.status; });
    ASSERT_EQ(faults.size(), 4U) << bad;
    EXPECT_TRUE(absl::StrContains(faults[1].message(), cause)) << faults[1];
    EXPECT_TRUE(faults[0].ok() && faults[2].ok() && faults[3].ok());
  }
}

TEST(FenList, TheFenIsFoundAmongOtherColumns) {
  const std::string text = TextOfFile("tests/data/positions.txt");
  const Texts ends = DescribeGames(text, [](const GameRecord& record) {
    return absl::StrCat(std::string(GameResultText(record.result)), " ", EndOf(record));
  });
  ASSERT_EQ(ends.size(), 8U);
  EXPECT_EQ(ends[2], "1-0 8/8/8/8/8/2k5/7r/K7 w - - 4 70");
  EXPECT_EQ(ends[3], "* 4k3/8/8/8/8/8/8/4K2R w K - 0 1");
  EXPECT_EQ(ends[5], "* 8/8/8/1Q1k4/8/8/8/8 b - - 2 63");
  EXPECT_EQ(ends[7], "* 4k3/8/8/8/8/8/8/R3K3 b Q - 0 30 +2+1");
}

TEST(Replay, AnnotationsAndSpellingsChangeNothing) {
  const std::string clean = "1. e4 d5 2. e5 f5 3. exf6 Nc6 4. Nf3 Be6 5. Be2 Qd7 6. O-O O-O-O";
  for (const char* movetext : {
           "1.e4 d5 2.e5!? $1 f5$2 3.exf6 e.p. Nc6 +- 4.Nf3 N Be6 5.Be2 Qd7 6.0-0 6...0-0-0 1-0 e3",
           "1. e4{a (b}d5 (1... e5 {)} (1... c5)) 2. e5 ; rest {\nf5\n% e4\nexf6 Nc6 4 Nf3 Be6 Be2 "
           "Qd7 o-o O-O-O *",
           "1.\xC2\xA0"
           "e4 1… d5 e5 f5 e×f6 ♞c6 ♘f3 Be6 Be2 Qd7 O–O O–O–O ½-½",
           "e2e4 d7d5 e4-e5 f7f5 e5xf6 Nb8c6 g1f3 c8e6 f1e2 d8d7 e1g1 e8a8",
       }) {
    EXPECT_EQ(EndOfMoves(movetext), EndOfMoves(clean)) << movetext;
  }
  EXPECT_EQ(EndOfMoves("1. e4 -- 2. d4 Z0"),
            "rnbqkbnr/pppppppp/8/8/3PP3/8/PPP2PPP/RNBQKBNR w KQkq - 0 3");
}

TEST(Replay, AFaultIsNamedWithItsPlace) {
  std::string endless;
  for (size_t moves = 0; moves < kMostHalfMoves; moves += 4) endless += "Nf3 Nf6 Ng1 Ng8 ";
  EXPECT_TRUE(EndOfMoves(endless).starts_with("rnbqkbnr"));
  const std::pair<std::string, const char*> cases[] = {
      {"1. e4 e5 2. Ke3", "White's move 2: \"Ke3\" is illegal"},
      {"1. e4 f5 2. Qh5+ --", "Black's move 2: a null move"},
      {"1. e4 (1. d4", "a variation is never closed"},
      {"1. e4 )", "a ) closes no variation"},
      {std::string(kMostNesting + 1, '('), "variations are nested"},
      {endless + "e4", "the game is longer"}};
  for (const auto& [movetext, cause] : cases) {
    EXPECT_TRUE(EndOfMoves(movetext).starts_with(cause)) << EndOfMoves(movetext);
  }
  GameRecord record;
  record.movetext = "1. e4\r\ne5\n2. Ke3";
  EXPECT_EQ(LineOf(record.movetext, Replay(record).refused_move), 3);
}

TEST(FastReplay, PlaysRandomGamesToTheSameEnd) {
  Dice dice(3);
  for (int game = 0; game < 300; ++game) {
    const Position start = game % 2 ? StartPosition(Variant::kStandard)
                                    : ComposedPosition(dice, Variant::kChess960, 16);
    Position pos = start;
    std::string movetext;
    int plies = 0;
    for (int left = dice.Below(200); left > 0 && !EndingOf(pos).IsOver(); --left, ++plies) {
      const Move move = dice.Pick(LegalMoves(pos));
      absl::StrAppend(&movetext, pos.move_number, pos.turn ? "... " : ".", WriteSan(pos, move),
                      dice.OneIn(2) ? " { [%clk 0:01:00] e4 (} " : "\n");
      Play(pos, move);
    }
    Position fast = start;
    ASSERT_EQ(TryFastReplay(movetext + "1/2-1/2", fast), plies) << movetext;
    ASSERT_EQ(fast, pos) << movetext;
  }
}

TEST(FastReplay, AcceptsExactlyTheMovesThatFindMoveDoes) {
  Dice dice(4);
  const std::array<const char*, 16> kFronts = {"",   "",   "",   "N",  "B",  "R",  "Q",  "K",
                                               "ax", "dx", "ex", "Nb", "R1", "Qx", "e2", "P"};
  const std::array<const char*, 6> kBacks = {"", "", "", "+", "=Q", "=K"};
  int legal = 0;
  for (const Position& pos : AssortedPositions(Variant::kStandard, 600)) {
    for (int tries = 0; tries < 200; ++tries) {
      const std::string square = {static_cast<char>('a' + dice.Below(8)),
                                  static_cast<char>('1' + dice.Below(8))};
      const std::string word = absl::StrCat(dice.Pick(kFronts), square, dice.Pick(kBacks));
      const std::optional<Move> move = FindMove(pos, word);
      Position fast = pos;
      ASSERT_EQ(TryFastReplay(word, fast).has_value(), move.has_value())
          << WriteFen(pos) << " " << word;
      ASSERT_EQ(fast, move ? Played(pos, *move) : pos) << WriteFen(pos) << " " << word;
      legal += move.has_value();
    }
  }
  EXPECT_GT(legal, 1'000);
}

// A seeded slice of what the fuzzers do; the checks abort on a failure.
TEST(Readers, SurviveDamagedSamples) {
  Dice dice(5);
  const auto damaged = [&](std::string text) {
    for (int edits = dice.Below(6); edits > 0; --edits) {
      text.replace(dice.Below(text.size()), dice.Below(3),
                   text.substr(dice.Below(text.size()), dice.Between(2, 8)));
    }
    return text;
  };
  const std::string pgn = TextOfFile("tests/data/dialects.pgn");
  const std::string json = TextOfFile("tests/data/games.ndjson");
  const std::string table = TextOfFile("tests/data/games.csv");
  for (int round = 0; round < 200; ++round) {
    CheckGames(GameFormat::kPgn, damaged(pgn));
    CheckGames(GameFormat::kJson, damaged(json));
    CheckGames(GameFormat::kTable, damaged(table));
    CheckFen(damaged("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9"));
    CheckSan(damaged("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6\n9. exd6 {a} O-O 10. bxa8=N Rxa8 *"));
  }
}

}  // namespace
}  // namespace flagfall
