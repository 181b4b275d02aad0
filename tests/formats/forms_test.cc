// The forms in which people have their games, and what each says about a game.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/pgn/pgn.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "tests/formats/packing.h"

namespace flagfall {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// In the texts below, $F stands for this, and ' for a quotation mark.
constexpr char kRookEnding[] = "8/8/2k5/8/8/5K2/1r6/8 w - - 3 61";
constexpr char kAfterE4[] = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";

std::string Spelled(const std::string& text) {
  return absl::StrReplaceAll(text, {{"$F", kRookEnding}, {"'", "\""}});
}

template <typename Describe>
auto EachGame(const std::string& text, Describe describe, const ReadOptions& options = {}) {
  std::string bytes = Spelled(text);
  const GameText games = GamesIn(bytes, options);
  EXPECT_EQ(games.status, absl::OkStatus()) << text;
  const auto reader = GameReader::For(games, options);
  std::vector<decltype(describe(GameRecord()))> described;
  for (GameRecord record; !reader->Next(record).empty();) described.push_back(describe(record));
  return described;
}

template <typename Describe>
auto OnlyGame(const std::string& text, Describe describe, const ReadOptions& options = {}) {
  const auto described = EachGame(text, describe, options);
  EXPECT_EQ(described.size(), 1U) << text;
  return described.at(0);
}

Remarks RemarksOn(const std::string& text) {
  std::string bytes = Spelled(text);
  const auto reader = GameReader::For(GamesIn(bytes));
  for (GameRecord record; !reader->Next(record).empty();) {
  }
  return reader->remarks();
}

// Why the file, or its first game, is refused.
std::string RefusalOf(const std::string& text) {
  std::string bytes = Spelled(text);
  const GameText games = GamesIn(bytes);
  GameRecord record;
  GameReader::For(games)->Next(record);
  return std::string((games.status.ok() ? record.status : games.status).message());
}

// The final FEN, or why there is none.
std::string FinalFen(const GameRecord& record) {
  const absl::StatusOr<FinalPosition> end = ReplayToEnd(record);
  return end.ok() ? WriteFen(end->pos) : std::string(end.status().message());
}
Termination HowItEnded(const GameRecord& record) { return record.termination; }
std::string Score(const GameRecord& record) { return std::string(GameResultText(record.result)); }
std::string WhiteName(const GameRecord& record) { return std::string(record.white); }

std::string Particulars(const GameRecord& record) {
  std::string text = absl::StrCat(record.date.year, "-", record.date.month, "-", record.date.day);
  for (const std::string_view part : {record.site, record.white, record.black, record.time_control,
                                      SpeedKey(record.speed), GameResultText(record.result)}) {
    text.append(" ").append(part);
  }
  for (const auto& points : {record.rating, record.rating_change}) {
    absl::StrAppend(&text, " ", points[kWhite].value_or(0), "/", points[kBlack].value_or(0));
  }
  return absl::StrCat(text, record.rated.value_or(false) ? " rated" : "",
                      record.origin == Origin::kLichess ? " lichess" : "",
                      IsTimeout(record.termination) ? " timeout " : " ", FinalFen(record));
}

TEST(Forms, TheSameGameReadsTheSameInEach) {
  const std::string expected = absl::StrCat(
      "2025-1-1 https://lichess.org/abcdefgh ann bo 300+2 blitz 1-0 1500/1480 5/-6 rated lichess "
      "timeout ",
      kAfterE4);
  const std::string tags =
      "[Event 'Rated Blitz game']\n[Site 'https://lichess.org/abcdefgh']\n[White 'ann']\n"
      "[Black 'bo']\n[Result '1-0']\n[UTCDate '2025.01.01']\n[WhiteElo '1500']\n[BlackElo "
      "'1480?']\n"
      "[WhiteRatingDiff '+5']\n[BlackRatingDiff '-6']\n[TimeControl '300+2']\n"
      "[Termination 'Time forfeit']\n\n1. e4 1-0\n";
  // NOLINTBEGIN(bugprone-suspicious-missing-comma)
  const std::string forms[] = {
      tags,
      Packed(Spelled(tags), Packing::kUtf16),
      "n,pgn\n1,'" + absl::StrReplaceAll(tags, {{"'", "''"}}) + "'\n",
      "{'pgn':'" + absl::StrReplaceAll(tags, {{"'", "\\'"}, {"\n", "\\n"}}) + "'}",
      "{'id':'abcdefgh','rated':true,'speed':'blitz','createdAt':1735700000000,'status':35,"
      "'winner':'white','moves':'e4','clock':{'initial':300,'increment':2},'players':{'white':{"
      "'user':{'name':'ann'},'rating':1500,'ratingDiff':5},'black':{'userId':'bo','rating':1480,"
      "'ratingDiff':-6}}}",
      "{'Site':'https://lichess.org/abcdefgh','White':'ann','Black':'bo','Result':'1-0',"
      "'UTCDate':'2025.01.01','WhiteElo':1500,'BlackElo':'1480','WhiteRatingDiff':5,"
      "'BlackRatingDiff':-6,'TimeControl':'300+2','Termination':'Time forfeit','movetext':'1. e4'}",
      "id,rated,created_at,victory_status,winner,increment_code,white_id,white_rating,black_id,"
      "black_rating,moves,opening,white_rating_diff,black_rating_diff\r\n"
      "abcdefgh,TRUE,1.7357E+12,outoftime,white,5+2,ann,1500,bo,1480,e4,'A, B',5,-6\r\n",
      "January\n\nSite\tWhite\tBlack\tLoser\tDate\tWhiteElo\tBlackElo\tWhiteRatingDiff\t"
      "BlackRatingDiff\tTimeControl\tTermination\tAN\nhttps://lichess.org/abcdefgh\tann\tbo\tbo\t"
      "2025-01-01\t1,500\t1480.0\t5\t-6\t300+2\tTime forfeit\t1. e4\n",
  };
  // NOLINTEND(bugprone-suspicious-missing-comma)
  for (const std::string& form : forms) EXPECT_EQ(OnlyGame(form, Particulars), expected) << form;
}

TEST(Forms, TheRoundTeamsAndFideIdsAreKept) {
  const auto describe = [](const GameRecord& record) {
    return std::vector<std::string>{std::string(record.round), std::string(record.team[kWhite]),
                                    std::string(record.team[kBlack]),
                                    std::string(record.fide_id[kWhite]),
                                    std::string(record.fide_id[kBlack])};
  };
  EXPECT_THAT(OnlyGame("[Round '3.1'][WhiteTeam 'Elm'][BlackTeam '?'][WhiteFideId '0']"
                       "[BlackFideId '12'] 1. e4 *",
                       describe),
              ElementsAre("3.1", "Elm", "", "", "12"));
}

TEST(Links, EveryAddressOfAGameGivesOneId) {
  const std::pair<const char*, const char*> cases[] = {
      {"https://lichess.org/e3ob_pmw", "e3ob_pmw"},
      {"http://de.lichess.org/abcdEFGH1234", "abcdEFGH"},
      {"lichess.org/abcdEFGH/black#34", "abcdEFGH"},
      {"https://www.chess.com/game/live/29", "29"},
      {"https://www.chess.com/live/game/29?move=3", "29"},
      {"https://www.chess.com/daily/game/29", "daily/29"},
      {"https://www.chess.com/game/daily/29", "daily/29"},
      {"https://lichess.org/analysis", ""},
      {"https://lichess.org/study/abcdEFGH", ""},
      {"https://tcec-chess.com", ""}};
  for (const auto& [link, id] : cases) {
    EXPECT_EQ(OnlyGame(absl::StrCat("[Site '", link, "'] 1. e4 *"),
                       [](const GameRecord& record) { return record.id; }),
              id);
  }
  EXPECT_EQ(OnlyGame("[Site 'https://lichess.org/abcdEFGH'][GameId 'abcdEFGH'] 1. e4 *",
                     [](const GameRecord& record) { return std::string(record.site); }),
            "https://lichess.org/abcdEFGH");
}

TEST(Endings, WhatIsNotUnderstoodIsNotTakenForAnythingElse) {
  using enum Termination;
  const std::pair<const char*, Termination> cases[] = {
      {"1. e4 1-0", kUnstated},
      {"1. e4 {[%clk 0:00:01]} 1-0", kUnstated},
      {"1. e4 {A fine game} 1-0", kUnstated},
      {"[Termination 'ann a gagné au temps'] 1. e4 1-0", kNotUnderstood},
      {"[White 'Forfeit-King'] [Termination 'Forfeit-King ha ganado'] 1. e4 1-0", kNotUnderstood},
      {"[Termination 'forfeit: clock'] 1. e4 1-0", kNotUnderstood},
      {"[Termination 'unterminated'] 1. e4 1-0", kNotUnderstood},
      {"[Termination 'Normal'] 1. e4 1-0", kNormal},
      {"[Event 'Import'] [Termination 'Normal'] 1. e4 1-0", kUnstated},
      {"[Termination 'ann won by checkmate'] 1. e4 1-0", kOther},
      {"1. e4 {Black resigns} 1-0", kResignation},
      {"[Termination 'rules infraction'] 1. e4 {Illegal move} 1-0", kIllegalMove},
      {"[Termination 'Rules infraction'] 1. e4 1-0", kForfeit},
      {"[Termination 'stalled connection'] 1. e4 1-0", kForfeit},
      {"[Termination 'adjudication'] 1. e4 1-0", kAdjudication},
      {"{'status':33,'winner':'white','moves':'e4'}", kLeft},
      {"{'status':{'id':31},'winner':'white','moves':'e4'}", kResignation},
      {"{'status':'unknownFinish','winner':'white','moves':'e4'}", kNotUnderstood},
      {"{'white':{'result':'win'},'black':{'result':'abandoned'},'fen':'$F'}", kForfeit},
      {"{'flagfallLog':1,'request':{'adjudicate':{'event':'EVENT_ILLEGAL_MOVE'}}}", kIllegalMove},
  };
  for (const auto& [text, ending] : cases) {
    for (const Detail detail : {Detail::kTimeouts, Detail::kAllGames}) {
      EXPECT_EQ(OnlyGame(text, HowItEnded, {detail}), ending) << text;
    }
  }
}

TEST(Endings, AreCountedWithoutTheNames) {
  EXPECT_EQ(OnlyGame("[White 'a'] [Black 'a b'] [Termination 'a b a gagn\xE9'] 1. e4 0-1",
                     EndingWords, {Detail::kTimeouts}),
            "… … gagné");
}

TEST(Endings, TheIllegalMoveThatLostIsNotPlayed) {
  EXPECT_EQ(OnlyGame("[Termination 'illegal move'] 1. e4 e7e4 1-0", FinalFen), kAfterE4);
  EXPECT_THAT(OnlyGame("[Termination 'illegal move'] 1. e4 e7e4 2. d4 1-0", FinalFen),
              StartsWith("Black's move 1"));
}

TEST(WithoutMoves, AGameIsJudgedOnlyByItsFinalPosition) {
  const std::string json = "{'status':'outoftime','winner':'white','variant':'standard',";
  const std::string pgn = "[Site 'https://lichess.org/abcdefgh']\n[Termination 'Time forfeit']\n";
  for (const std::string& text :
       {json + "'lastFen':'$F'}", json + "'lastFen':'$F','pgn':'[Result \\'1-0\\']\\n\\n 1-0'}",
        json + "'lastFen':'$F','moves':''}", pgn + "[CurrentPosition '$F']\n1-0",
        pgn + "[FEN '$F']\n1-0"}) {
    EXPECT_EQ(OnlyGame(text, FinalFen), kRookEnding) << text;
  }
  for (const std::string& text :
       {pgn + "\n 1/2-1/2", pgn + "\n0-1", json + "'initialFen':'$F'}",
        json + "'pgn':'[FEN \\'$F\\']\\n\\n 1-0'}",
        pgn + "[Variant 'Chess960']\n[FEN 'nrbqkbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBQKBRN w']\n1-0",
        std::string("White,Black,Result,Termination\nann,bo,1-0,Time forfeit")}) {
    EXPECT_THAT(RefusalOf(text), HasSubstr("cannot be judged")) << text;
  }
}

TEST(WithoutMoves, AmongGamesWithMovesWhiteNeverTurnedUp) {
  const std::string tags = "[Site 'https://lichess.org/abcdefgh']\n[Termination 'Time forfeit']\n";
  const std::string start = WriteFen(StartPosition(Variant::kStandard));
  EXPECT_THAT(EachGame(tags + "0-1\n" + tags + "1/2-1/2\n" + tags + "[ECO 'B20']\n0-1\n" + tags +
                           "1. e4 1-0\n" + tags + "0-1\n",
                       FinalFen),
              ElementsAre(start, HasSubstr("cannot be judged"), HasSubstr("cannot be judged"),
                          kAfterE4, start));
}

TEST(Speeds, FollowTheTimeForFortyMoves) {
  const std::pair<const char*, const char*> cases[] = {{"15+0", "ultraBullet"},
                                                       {"8+0.08", "ultraBullet"},
                                                       {"120+1", "bullet"},
                                                       {"120+2", "blitz"},
                                                       {"600", "rapid"},
                                                       {"40/7200:3600", "classical"},
                                                       {"21599", "classical"},
                                                       {"10800+270", "correspondence"},
                                                       {"1/86400", "correspondence"},
                                                       {"3 days per move", "correspondence"},
                                                       {"?", ""},
                                                       {"90 min", ""}};
  for (const auto& [control, key] : cases) EXPECT_EQ(SpeedKey(SpeedOfTimeControl(control)), key);
  EXPECT_TRUE(OnlyGame("[TimeControl '1 day per move'] 1. e4 *",
                       [](const GameRecord& record) { return record.correspondence; }));
  EXPECT_EQ(ParseSpeed("ULTRABULLET").value(), Speed::kUltraBullet);
  EXPECT_THAT(std::string(ParseSpeed("fast").status().message()), HasSubstr("blitz, rapid"));
}

TEST(JsonForms, AnImportedGameIsNotLichesses) {
  for (const char* mark : {"'source':'import'", "'source':7", "'import':{}"}) {
    EXPECT_EQ(
        OnlyGame(absl::StrCat("{'status':'outoftime','winner':'white','moves':'e4',", mark, "}"),
                 [](const GameRecord& record) { return record.origin; }),
        Origin::kUnknown);
  }
}

TEST(JsonForms, LichessGivesTheLastPositionAsFen) {
  EXPECT_EQ(OnlyGame("{'status':'outoftime','winner':'white','moves':'e4','fen':'$F'}", FinalFen),
            kAfterE4);
}

TEST(JsonForms, ALoggedGameIsKnownByItsOwnId) {
  EXPECT_THAT(EachGame("{'flagfallLog':1,'request':{'id':'7','game':{'id':'g1'}}}\n"
                       "{'flagfallLog':1,'request':{'id':'8'}}",
                       [](const GameRecord& record) { return std::string(record.site); }),
              ElementsAre("g1", "8"));
}

TEST(Recognition, RefusesWhatOnlyLooksLikeGames) {
  for (const char* text :
       {"{}{}{}", "[{'a':1},{'b':2}]", "{'status':404,'error':'Not found'}",
        "{'flagfallFinding':1,'white':'a','black':'b','result':'1-0','fen':'$F'}",
        "kind,fen,white,result,rule_check\nunfair_win,$F,a,1-0,unknown\n",
        "Position,Name,Points\n1,ann,7\n"}) {
    EXPECT_TRUE(absl::IsInvalidArgument(RecognizeFormat(Spelled(text)).status())) << text;
  }
  for (const char* text : {"[]", "{'games':[]}"}) EXPECT_TRUE(EachGame(text, Score).empty());
  EXPECT_THAT(EachGame("My games, PGN\n\n[White 'a']\n1. e4 *", WhiteName), ElementsAre("a"));
  EXPECT_THAT(EachGame("Position\n\n[White 'a']\n1. e4 *", WhiteName), ElementsAre("a"));
}

TEST(Recognition, AnAuditsOwnPageIsNamed) {
  EXPECT_THAT(RefusalOf("<!doctype html>\n<meta content='a, b'>\n<title>Flagfall audit</title>\n"
                        "<script>\n{'fen':'$F','result':'1-0'}\n</script>"),
              HasSubstr("an audit's HTML report"));
}

TEST(Tables, EachListOfMovesInARowIsKeptApart) {
  std::string text = "result,san,uci\n1-0,['e4'],\"['d2d4', 'd7d5']\"\n";
  const auto reader = GameReader::For(GamesIn(text));
  GameRecord record;
  reader->Next(record);
  EXPECT_EQ(FinalFen(record), kAfterE4);
}

TEST(Tables, TheHeaderIsNoGameAndNamesTheLoser) {
  const std::string table =
      "game\tend\tloser\tfen\ng1\ttimeout\tb\t$F\ng2\ttimeout\tw\t$F\ng3\tresignation\tw\t$F\n"
      "fen;winner\n$F;white\n$F;\n";
  EXPECT_THAT(EachGame(table, Score), ElementsAre("1-0", "0-1", "0-1", "1-0", "*"));
  using enum Termination;
  EXPECT_THAT(EachGame(table, HowItEnded),
              ElementsAre(kFlag, kFlag, kResignation, kUnstated, kUnstated));
  EXPECT_THAT(EachGame(table, FinalFen), testing::Each(kRookEnding));
}

TEST(Tables, AFactThatIsLackingOrNotUnderstoodIsAskedForByName) {
  const std::pair<const char*, const char*> cases[] = {
      {"fen,loser\n$F,home\n", "the loser \"home\" is not understood"},
      {"moves,Result\ne4,Jan-00\n", "the result \"Jan-00\""},
      {"fen,who\n$F,white\n", "the result is lacking; the record has \"fen\", \"who\""},
      {"fen,color\n$F,white\n", "--column result=NAME"},
      {"fen,ending\n$F,timeout\n", "--column result=NAME"},
      {"fen,result\n$F,loss\n", "the result \"loss\""},
      {"fen,result,winner\n$F,1-0,black\n", "contradicts"},
      {"$F,Osprey won\n", "--column result=NAME"},
      {"board,score\n$F,1-0\n", "\"board\", \"score\""},
      {"result,moves\n1-0,31\n", "--column moves=NAME"},
      {"result,ending,moves\n0-1,timeout,NA\n", "--column moves=NAME"},
      {"result,how,moves\n1-0,resign,e4\n", "--column ending=how"},
      {"result,kind,moves\n1-0,atomic,e4\n", "--column variant=kind"},
      {"result,from,moves\n1-0,$F,Ke3\n", "--column start_fen=from"},
      {"{'Result':'1-0','moves':[{'from':12}]}", "--column moves=NAME"},
      {"{'Result':{'white':1},'moves':'e4'}", "not understood"}};
  for (const auto& [text, refusal] : cases)
    EXPECT_THAT(RefusalOf(text), HasSubstr(refusal)) << text;
}

TEST(Tables, TheResultIsReadHoweverItIsStated) {
  for (const char* text :
       {"variant,fen,side,answer\nstandard,$F,white,unwinnable\n", "$F white\n", "$F,1-0\n",
        "color,result,fen\nblack,loss,$F\n", "my_color,result,moves\nwhite,win,e4\n",
        "white,black,result,fen\nann,bo,ann won on time,$F\n",
        "white,black,ending,fen\nann,bo,bo lost on time,$F\n", "# game,result,fen\n1,1-0,$F\n",
        "result,fen,moves\n1-0,NULL,e4\n",
        "{'result':'WHITEWIN','chess960':518,'moves':['e4 300+1']}",
        "{'Result':'1-0','moves':[{'san':'e4'}]}", "{'winner':{'0':'white'},'moves':{'0':'e4'}}",
        "[White 'ann']\n1. e41-0", "[Result\u00A0'1-0']\n1. e4"}) {
    EXPECT_EQ(OnlyGame(text, Score), "1-0") << text;
    EXPECT_THAT(OnlyGame(text, FinalFen), testing::AnyOf(kRookEnding, kAfterE4)) << text;
  }
}

TEST(Tables, TheUserCanSayWhatAColumnHolds) {
  const std::vector<std::string> choices = {"final_fen=board", "result=score", "nothing=winner"};
  const ReadOptions options{.columns = ColumnNames::Parse(choices).value()};
  EXPECT_EQ(OnlyGame("board,score,winner\n$F,0-1,the cup\n", Score, options), "0-1");
  EXPECT_EQ(OnlyGame("{'board':'$F','score':'0-1'}", FinalFen, options), kRookEnding);
  EXPECT_THAT(RemarksOn("AN,Winner,elo\ne4,white,7\n").notes,
              ElementsAre("read \"AN\" as moves, \"Winner\" as winner; did not use \"elo\""));
}

TEST(Forms, WhatTheRecordSaysElsewhereIsUsed) {
  const auto variant = [](const GameRecord& record) {
    return ParseVariant(record.variant).value();
  };
  EXPECT_EQ(OnlyGame("Event,Result,moves\nRated King of the Hill game,1-0,e4\n", variant),
            Variant::kKingOfTheHill);
  EXPECT_EQ(OnlyGame("[Event 'Atomic Kittens Cup'] 1. e4 *", variant), Variant::kStandard);
  EXPECT_EQ(OnlyGame("$F +2+0\n", variant), Variant::kThreeCheck);
  EXPECT_EQ(OnlyGame("[White 'ann'][Black 'bo'] 1. e4 {ann ran out of time} 1/2-1/2",
                     [](const GameRecord& record) { return record.player; }),
            kWhite);
  EXPECT_EQ(OnlyGame("FEN,Result,PGN\n$F,1-0,61. Ke3 1-0\n", FinalFen),
            "8/8/2k5/8/8/4K3/1r6/8 b - - 4 61");
  EXPECT_THAT(OnlyGame("{'result':'DRAW','chess960':0,'moves':['e4']}", FinalFen),
              StartsWith("bbqnnrkr/"));
  EXPECT_THAT(OnlyGame("{'result':'DRAW','chess960':959,'moves':['e4']}", FinalFen),
              StartsWith("rkrnnqbb/"));
  EXPECT_EQ(OnlyGame("[White '\xC8\xE2\xE0\xED'] 1. e4 *", WhiteName, {.encoding = "windows-1251"}),
            "Иван");
}

TEST(Tables, AGameIsNotTakenForAHeaderOrARemark) {
  EXPECT_THAT(EachGame("event,white,black,winner,moves\n#1 Arena,Position,FENIX,black,e4\n"
                       "event,white,black,winner,moves\n# A remark\nCup,pgn,bo,draw,d4\n",
                       Score),
              ElementsAre("0-1", "1/2-1/2"));
}

TEST(Tables, WhatASpreadsheetAddsIsNoGame) {
  const auto date = [](const GameRecord& record) { return Particulars(record).substr(0, 8); };
  EXPECT_THAT(EachGame("```csv\nid,date,winner,moves\n1,45658,w,e4\nTotal,45658,,\n```\n", date),
              ElementsAre("2025-1-1"));
  EXPECT_THAT(RemarksOn("date,fen\n03/04/2019,$F\n").warning,
              StartsWith("the date \"03/04/2019\""));
}

TEST(PgnForms, StrayTextAfterATagChangesNothing) {
  const std::string lines[] = {"[Event 'x']", "[Site '?']", "[White 'a']", "[Result '1-0']"};
  for (const char* stray : {" 2nd round", "x", " b4", "]", " [sic]", " 1-0", " *", " {", " 12",
                            "\nreplayed\nlater", " (see 'notes')"}) {
    for (size_t after = 0; after < std::size(lines); ++after) {
      if (stray[0] == '\n' && after + 1 == std::size(lines)) continue;  // That is movetext.
      std::string game;
      for (const std::string& line : lines)
        game += line + (&line == lines + after ? stray : "") + "\n";
      game += "\n1. e4 1-0\n\n";
      EXPECT_THAT(EachGame(game + game,
                           [](const auto& record) { return WhiteName(record) + FinalFen(record); }),
                  ElementsAre(std::string("a") + kAfterE4, std::string("a") + kAfterE4))
          << game;
      EXPECT_EQ(LastPgnGameStart(Spelled(game + game)), game.size()) << game;
    }
  }
}

TEST(PgnForms, JsonAmongTheGamesIsNoticed) {
  const std::string game = "[White 'a']\n\n1. e4 {'Best by test': Fischer} 1-0\n";
  const std::string json = "{'id':'x','status':'mate','moves':'e4'}\n";
  EXPECT_EQ(RemarksOn(game + game).unread, "");
  const std::vector<std::string> mixtures = {game + json,
                                             game + json + game,
                                             game + json + "The end\n",
                                             "Title\n" + json + game,
                                             game + "[\n {\n  'url': 'x'\n }\n]\n",
                                             "[White 'a']\n1. e4\n" + json};
  for (const std::string& text : mixtures) {
    EXPECT_THAT(RemarksOn(text).unread, HasSubstr("JSON")) << text;
  }
}

TEST(PieceLetters, MakeOtherLanguagesReadable) {
  const std::string english =
      "1. e4 d5 2. exd5 Nf6 3. d6 Bg4 4. dxc7 Rg8 5. cxb8=R Qc8 6. f3 Kd7 *";
  const std::pair<const char*, const char*> cases[] = {
      {"KDTLS", "1. e4 d5 2. exd5 Sf6 3. d6 Lg4 4. dxc7 Tg8 5. cxb8T Dc8 6. f3 Kd7 *"},
      {"RDTFC", "1. e4 d5 2. exd5 Cf6 3. d6 Fg4 4. dxc7 Tg8 5. cxb8=T Dc8 6. f3 Rd7 *"},
      {"Кр,Ф,Л,С,К", "1. e4 d5 2. exd5 Кf6 3. d6 Сg4 4. dxc7 Лg8 5. cxb8=Л Фc8 6. f3 Крd7 *"}};
  for (const auto& [letters, moves] : cases) {
    EXPECT_EQ(OnlyGame(moves, FinalFen, {.piece_letters = PieceLetters::Parse(letters).value()}),
              OnlyGame(english, FinalFen));
    EXPECT_THAT(OnlyGame(moves, FinalFen), HasSubstr(absl::StrCat("--piece-letters ", letters)));
  }
  EXPECT_THAT(OnlyGame("1. e4 Zf6 *", FinalFen), HasSubstr("--piece-letters"));
  EXPECT_THAT(OnlyGame("1. e4 Nf5 *", FinalFen), Not(HasSubstr("--piece-letters")));
  for (const char* bad : {"", "KDTL", "KDTLSB", "KDTLL", "KD1LS", "K,D,,L,S", "\x80"}) {
    EXPECT_FALSE(PieceLetters::Parse(bad).ok()) << bad;
  }
}

TEST(VariantNames, KnownRulesWorkUnderOtherNames) {
  const std::pair<const char*, Variant> cases[] = {
      {"Giveaway", Variant::kAntichess},      {"giveaway chess", Variant::kAntichess},
      {"Atomic960", Variant::kAtomic},        {"Crazyhouse 960", Variant::kCrazyhouse},
      {"Nocastle", Variant::kFromPosition},   {"wild/fr", Variant::kChess960},
      {"Wildcastle", Variant::kFromPosition}, {"Odds chess", Variant::kFromPosition}};
  for (const auto& [name, variant] : cases) {
    GameRecord record;
    record.variant = name;
    EXPECT_EQ(ParseVariant(record.variant).value(), variant) << name;
  }
  EXPECT_THAT(OnlyGame("[Variant 'Suicide'] 1. e4 *", FinalFen),
              HasSubstr("not covered: a stalemate"));
  EXPECT_THAT(OnlyGame("[Variant 'Shogi960'] 1. e4 *", FinalFen), StartsWith("unknown variant"));
}

TEST(VariantNames, BringTheirOwnCastling) {
  const std::string start = "[FEN 'r3k2r/8/8/8/8/8/8/R2K3R w KQkq - 0 1'] 1. O-O O-O *";
  EXPECT_EQ(OnlyGame("[Variant 'Wildcastle']" + start, FinalFen),
            "r4rk1/8/8/8/8/8/8/1KR4R w - - 2 2");
  EXPECT_THAT(OnlyGame("[Variant 'Nocastle']" + start, FinalFen), StartsWith("White's move 1"));
  EXPECT_EQ(OnlyGame("[Variant 'Atomic960'][FEN '4k3/8/8/8/8/8/8/R2K3R w HA'] 1. O-O *", FinalFen),
            "4k3/8/8/8/8/8/8/R4RK1 b - - 1 1");
}

}  // namespace
}  // namespace flagfall
