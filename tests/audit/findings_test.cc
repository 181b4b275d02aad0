// What an audit examines, and what its findings say.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/report/csv_report.h"
#include "adjudicator/report/phrases.h"
#include "adjudicator/report/text_report.h"
#include "tests/audit/audit_text.h"
#include "tests/audit/running.h"

namespace flagfall {
namespace {

constexpr char kTimeForfeit[] = R"([Termination "Time forfeit"])";
// White has a bare king.
constexpr char kKingAgainstRook[] = "4k3/7r/8/8/8/8/8/K7 b";

std::string GameFrom(const std::string& tags, const std::string& fen, const std::string& movetext) {
  return absl::StrCat(R"([White "ann"][Black "bob"])", tags, "[FEN \"", fen, "\"]\n\n", movetext,
                      "\n\n");
}

AuditedText AuditWith(const std::string& text, const std::string& settings_json = "{}") {
  v1::AuditSettings settings;
  EXPECT_TRUE(FromStoredJson(settings_json, settings).ok());
  return AuditText("games", text, settings).value();
}

std::string Totals(const std::string& text, const std::string& settings_json = "{}") {
  return TotalsSentence(AuditWith(text, settings_json).summary);
}

TEST(Findings, TheDefaultSettlesEveryGameAndQuickEffortSaysThatItMayNot) {
  const std::string game =
      GameFrom(kTimeForfeit, "8/4k1p1/4p1Pp/1p1pPp2/pP1P1P1P/P7/8/4K3 b", "1-0");
  EXPECT_EQ(Totals(game), "1 game, 1 timeout: 1 unfair win.");
  EXPECT_HAS(Totals(game, R"({"effort":"EFFORT_QUICK"})"), "Quick effort may miss some");
  EXPECT_EQ(Totals(GameFrom(kTimeForfeit, "4k3/7p/8/8/8/8/8/KN6 b", "1-0"), R"({"maxNodes":1})"),
            "1 game, 1 timeout: no proven unfair wins, 1 undetermined.");
}

TEST(Findings, AnEndingThatIsNotUnderstoodIsExaminedAndListed) {
  const std::string spanish = R"([Termination "ann ha ganado por tiempo"])";
  const AuditedText audit = AuditWith(GameFrom(spanish, kKingAgainstRook, "Rh6 1-0") +
                                      GameFrom(spanish, "4k3/8/8/8/8/8/8/KR6 b", "Kd8 1-0") +
                                      GameFrom(spanish, "4k3/8/4K3/8/8/8/8/R7 w", "Ra8# 1-0") +
                                      GameFrom("", kKingAgainstRook, "Rh6 0-1") +
                                      GameFrom("", kKingAgainstRook, "Rh6 1/2-1/2"));
  ASSERT_EQ(audit.findings.size(), 1U);
  EXPECT_EQ(audit.findings[0].record.ending(), v1::GAME_END_UNKNOWN);
  EXPECT_HAS(audit.findings[0].record.explanation(),
             "Black lost for an unknown cause, but White could");
  EXPECT_HAS(SummaryAsText(audit.summary),
             "  2  … ha ganado por tiempo\n  1  (none stated)\n\n"
             "5 games, 0 timeouts, 3 unknown endings: 1 unfair win.");
}

TEST(Findings, OtherEndingsAreExaminedOnRequest) {
  std::string games;
  for (const char* ending : {"Normal", "rules infraction", "abandoned", "adjudication"}) {
    games += GameFrom(absl::StrCat("[Round \"", games.size(), "\"][Termination \"", ending, "\"]"),
                      kKingAgainstRook, "Rh6 1-0");
  }
  EXPECT_EQ(Totals(games), "4 games, 0 timeouts: nothing was examined.");
  EXPECT_EQ(Totals(games, R"({"allEndings":true})"),
            "4 games, 0 timeouts, 1 resignation, 3 forfeits: 4 unfair wins.");
}

TEST(Findings, AGameWithoutMovesIsNoAllClear) {
  EXPECT_EQ(Totals("[Result \"1-0\"]\n\n1-0\n"),
            "1 game, 0 timeouts: nothing was examined, 1 unreadable.");
}

TEST(Findings, NobodyIsBlamedForABoardWithoutATurn) {
  const std::string board = "4k3/8/8/8/8/8/8/4K2R";
  for (const std::string& text :
       {board + "\n", "result,termination,final_fen\n1/2-1/2,timeout," + board + "\n",
        GameFrom(kTimeForfeit, board, "0-1")}) {
    const AuditedText audit = AuditWith(text);
    ASSERT_EQ(audit.findings.size(), 1);
    EXPECT_EQ(audit.findings[0].record.kind(), v1::KIND_UNREADABLE);
    EXPECT_HAS(audit.summary.files(0).error(), "does not say whose turn it is");
  }
  // A move shows it.
  EXPECT_EQ(Totals(GameFrom(kTimeForfeit, board, "Rh2 Kd8 0-1")),
            "1 game, 1 timeout: 1 unfair win.");
}

TEST(Findings, NameTheWrongedPlayerAndTheCorrectResult) {
  struct Case {
    std::string tags;
    const char* fen;
    const char* movetext;
    const char* wronged;
    const char* correct_result;
  };
  const std::string lichess = absl::StrCat(kTimeForfeit, R"([Site "https://lichess.org/x"])");
  const Case cases[] = {
      {kTimeForfeit, kKingAgainstRook, "1-0", "bob", "1/2-1/2"},
      {kTimeForfeit, "r7/8/8/8/8/4k3/8/4K3 b", "Ra1# 1-0", "bob", "0-1"},
      {kTimeForfeit, "4k3/8/8/8/8/8/8/KR6 b", "1/2-1/2", "ann", "1-0"},
      // The draw may have been claimed against a player who left.
      {lichess, "4k3/8/8/8/8/8/8/KR6 b", "1/2-1/2", "", ""},
      // Black had the horde.
      {lichess + R"([Variant "Horde"])", "8/8/8/1q1K4/8/8/8/8 w", "0-1", "ann", "1/2-1/2"}};
  for (const Case& each : cases) {
    const v1::Finding finding =
        AuditWith(GameFrom(each.tags, each.fen, each.movetext)).findings.at(0).record;
    EXPECT_EQ(finding.wronged(), each.wronged) << each.fen;
    EXPECT_EQ(finding.correct_result(), each.correct_result) << each.fen;
  }
}

TEST(Findings, HoldWhatTheRecordSaysOfTheStakes) {
  const std::string tags = absl::StrCat(
      kTimeForfeit, R"([Event "Rated Blitz game"][TimeControl "300+2"][WhiteElo "1500"])",
      R"([BlackElo "1620"][WhiteRatingDiff "+12"][BlackRatingDiff "-9"])");
  const v1::Finding finding =
      AuditWith(GameFrom(tags, kKingAgainstRook, "1-0")).findings.at(0).record;
  EXPECT_HAS(FindingAsText({finding}), "Wronged: bob (Black), who lost 9 rating points.");
  EXPECT_HAS(CsvHeader(), "explanation,line,wronged,");
  EXPECT_HAS(FindingAsCsv(finding),
             ",bob,COLOR_BLACK,1/2-1/2,1500,1620,9,12,true,blitz,300+2,Rated Blitz game,");
  PlayerTotals players;
  players.Add(finding);
  players.Add(finding);
  EXPECT_HAS(players.AsCsv(), "\nbob,2,18,1.0\n");
}

TEST(Findings, AnUnfairWinSaysSinceWhenTheWinnerHadNoChance) {
  const v1::Finding finding = AuditWith(GameFrom(kTimeForfeit, "4k3/7r/8/8/8/8/7P/K7 w - - 0 40",
                                                 "Kb1 Rxh2 Kc1 Rh3 Kd1 1-0"))
                                  .findings.at(0)
                                  .record;
  EXPECT_EQ(finding.no_chance_after_ply(), 2U);
  EXPECT_HAS(finding.explanation(), "White had no chance after 40...Rxh2.");
}

TEST(Findings, HoldShortLinesForcedMovesAndOnRequestACertificate) {
  const AuditedText audit =
      AuditWith(GameFrom(kTimeForfeit, "8/6k1/3n4/8/2P5/5K2/8/8 w", "1/2-1/2") +
                    GameFrom(kTimeForfeit, "8/6P1/5k1K/7r/8/8/8/8 w", "0-1"),
                R"({"certificates":true})");
  EXPECT_LE(audit.findings.at(0).record.analysis().line_size(), 22);
  EXPECT_HAS(FindingAsText(audit.findings.at(1)), "1. Kxh5, and ");
  EXPECT_EQ(audit.findings.at(1).record.analysis().certificate().flagfall_certificate(), 1U);
}

// The last pawn is taken on the second ply, and the kings then walk for `plies` more.
std::string DeadFor(int plies, const std::string& tags, const std::string& result) {
  constexpr const char* kWalk[] = {"Ka1", "Ke8", "Kb1", "Ke7"};
  std::string moves = "Kb1 Kxe7 ";
  for (int ply = 0; ply < plies; ++ply) absl::StrAppend(&moves, kWalk[ply % 4], " ");
  return GameFrom(tags, "4k3/4P3/8/8/8/8/8/K7 w - - 0 60", moves + result);
}

TEST(Dead, GamesPlayedOnAreFoundAtTheirMoveAndRankedByLength) {
  constexpr int kLongest = 12;
  std::string games;
  for (int plies = 0; plies <= kLongest; ++plies) games += DeadFor(plies, "", "1/2-1/2");
  EXPECT_TRUE(AuditWith(games).findings.empty());
  const AuditedText audit = AuditWith(games, R"({"dead":true})");
  ASSERT_EQ(std::ssize(audit.findings), kLongest);
  uint32_t length = kLongest;
  for (const Finding& found : audit.findings) {
    const v1::Finding& finding = found.record;
    EXPECT_EQ(finding.kind(), v1::KIND_PLAYED_ON);
    EXPECT_EQ(finding.dead_after_ply(), 2U);
    EXPECT_EQ(finding.deciding_move(), "60...Kxe7");
    EXPECT_EQ(finding.plies(), 2 + length--);
  }
}

TEST(Dead, AGameThatOneSideCanStillWinIsAlive) {
  EXPECT_EQ(Totals(GameFrom("", kKingAgainstRook, "Rh6 Kb1 Rh7 1/2-1/2"), R"({"dead":true})"),
            "1 game, 0 timeouts: none played on when dead.");
}

TEST(Dead, OnlyOneFindingOfAGameNamesTheWrongedPlayer) {
  const auto wronged = [](const std::string& tags) {
    std::vector<std::string> names;
    for (const auto& finding : AuditWith(DeadFor(3, tags, "1-0"), R"({"dead":true})").findings) {
      names.push_back(finding.record.wronged());
    }
    return names;
  };
  EXPECT_EQ(wronged(kTimeForfeit), (std::vector<std::string>{"bob", ""}));
  EXPECT_EQ(wronged(R"([Termination "Normal"])"), std::vector<std::string>{"bob"});
}

TEST(Filters, ChooseGamesWithoutReplayingTheOthers) {
  const auto game = [](const std::string& tags, const char* movetext = "1-0") {
    return absl::StrCat(kTimeForfeit, tags, "[FEN \"", kKingAgainstRook, "\"]\n\n", movetext,
                        "\n\n");
  };
  const std::string games = game(R"([White "Ann"][Date "2025.12.31"][TimeControl "60+0"])") +
                            game("[Black \"Zo\xEB\"][Date \"2026.01.15\"][TimeControl \"300+0\"]") +
                            game(R"([Black "ann"][Date "2026.??.??"])") +
                            game(R"([White "Anna"])", "Qz9 1-0");
  const std::pair<const char*, std::vector<double>> cases[] = {
      {"{}", {1, 2, 3, 4}},
      {R"({"player":"ANN"})", {1, 3}},
      {R"({"player":"Zoë"})", {2}},
      {R"({"since":"2026"})", {2, 3}},
      {R"({"since":"2026-01-16"})", {3}},
      {R"({"until":"2025-12"})", {1}},
      {R"({"since":"2025.12.31","until":"2026-01-15"})", {1, 2, 3}},
      {R"({"speeds":["Bullet","blitz"]})", {1, 2}}};
  for (const auto& [settings, wanted] : cases) {
    std::vector<double> found;
    for (const auto& finding : AuditWith(games, settings).findings)
      found.push_back(finding.record.game());
    EXPECT_EQ(found, wanted) << settings;
  }
  EXPECT_EQ(Totals(games, R"({"player":"eve"})"),
            "4 games, 0 timeouts: nothing was examined. The filters left out 4 games.");
}

TEST(Filters, RefuseASlip) {
  for (const char* json : {R"({"since":"2026-13"})", R"({"since":"2026-02-30"})",
                           R"({"until":"yesterday"})", R"({"since":"2026","until":"2025"})",
                           R"({"speeds":["fast"]})", R"({"pieceLetters":"KD"})"}) {
    v1::AuditSettings settings;
    ASSERT_TRUE(FromStoredJson(json, settings).ok());
    EXPECT_HAS(AuditText("games", "", settings).status().message(), "--");
  }
}

TEST(Csv, LeavesOutWhatIsUnsetOrFromALaterRelease) {
  v1::Finding finding;
  finding.set_kind(static_cast<v1::Kind>(99));
  finding.set_rated(false);
  finding.set_plies(0);
  EXPECT_EQ(FindingAsCsv(finding), ",,0,,,,,,,,,,,,,,,,,,,,,false,,,,,,0,,,,,,,,,,,\n");
  EXPECT_HAS(FindingAsText({finding}), "game 0: finding");
}

TEST(Breakdown, HasACountForEachFieldOfATally) {
  EXPECT_EQ(Breakdown::Row().size(), v1::Tally::descriptor()->field_count() + 1U);
}

TEST(Ledger, HasBothPlayersOfAWrongGame) {
  const std::string tags = absl::StrCat(
      kTimeForfeit, R"([Site "https://lichess.org/abcdefgh"][Round "3"])",
      R"([WhiteElo "1500"][WhiteRatingDiff "+12"][BlackRatingDiff "-9"][BlackTeam "Elm"][BlackFideId "7"])");
  EXPECT_EQ(LedgerRows(AuditWith(GameFrom(tags, kKingAgainstRook, "1-0")).findings.at(0).record),
            "ann,white,bob,1,0.5,1500,12,,,,3,,https://lichess.org/abcdefgh,abcdefgh,games,1\n"
            "bob,black,ann,0,0.5,,-9,Elm,7,,3,,https://lichess.org/abcdefgh,abcdefgh,games,1\n");
}

TEST(EveryGame, GivesEachExaminedGameOneFinding) {
  const AuditedText audit =
      AuditWith(GameFrom(kTimeForfeit, kKingAgainstRook, "Rh6 0-1") +
                    GameFrom(kTimeForfeit, kKingAgainstRook, "1-0") +
                    GameFrom(R"([Termination "Normal"])", kKingAgainstRook, "Rh5 0-1"),
                R"({"everyGame":true})");
  ASSERT_EQ(audit.findings.size(), 2U);
  EXPECT_EQ(audit.findings[0].record.kind(), v1::KIND_FAIR);
  EXPECT_EQ(audit.findings[1].record.kind(), v1::KIND_UNFAIR_WIN);
  EXPECT_EQ(audit.summary.totals().fair(), 1);
}

TEST(Repeats, GamesThatOnlyShareASiteAreDifferent) {
  const auto game = [](const char* site, const char* move) {
    return GameFrom(absl::StrCat(kTimeForfeit, "[Site \"", site, "\"]"), kKingAgainstRook,
                    absl::StrCat(move, " 1-0"));
  };
  EXPECT_HAS(Totals(game("https://tcec-chess.com", "Rh6") + game("https://tcec-chess.com", "Rh5")),
             "2 unfair wins.");
  EXPECT_HAS(Totals(game("https://www.chess.com/game/live/7", "Rh6") +
                    game("https://www.chess.com/live/game/7", "Rh6")),
             "1 unfair win. Dropped: 1 repeat");
}

TEST(Repeats, TheRequestsAboutOneGameInALogAreOneGame) {
  const auto line = [](const char* status, const char* result) {
    return absl::StrCat(R"({"flagfallLog":1,"request":{"game":{"id":"g","fen":")", kKingAgainstRook,
                        R"("}},"ruling":{"status":")", status, R"(","result":")", result, "\"}}\n");
  };
  const std::string log = line("started", "*") + line("started", "*") + line("outoftime", "1-0") +
                          line("outoftime", "1-0");
  EXPECT_HAS(Totals(log), "1 game, 2 timeouts: 1 unfair win.");
}

TEST(Findings, ARowMayBeginWithANumberSign) {
  EXPECT_EQ(Totals("Board,Result,Termination,FEN\n#2,0-1,time,4k3/8/8/8/8/8/8/R3K3 w\n"),
            "1 game, 1 timeout: 1 unfair win.");
}

TEST(Findings, AMisspeltColumnIsNoAllClear) {
  const AuditedText audit =
      AuditWith("Result,score,Termination,FEN\n1-0,0-1,time,4k3/8/8/8/8/8/8/Q3K3 w\n",
                R"({"columns":["result=scoer"]})");
  EXPECT_HAS(audit.summary.files(0).error(), "named for the result is not there");
}

}  // namespace
}  // namespace flagfall
