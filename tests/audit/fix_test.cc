// Correcting a PGN: what changes, and that nothing else does.
#include "adjudicator/audit/run/fix.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/audit/fix/pgn_fixer.h"
#include "tests/audit/audit_text.h"
#include "tests/audit/running.h"

namespace flagfall {
namespace {

// White has a bare king.
std::string BareKingGame(const std::string& tags, const std::string& movetext) {
  return absl::StrReplaceAll(
      absl::StrCat("[Event 'Cup']\r\n[White 'Zo\xEB']\r\n[Black 'bob']\r\n", tags,
                   "[FEN '4k3/7r/8/8/8/8/8/K7 b']\r\n\r\n", movetext, "\r\n\r\n"),
      {{"'", "\""}});
}

std::string Fixed(std::string_view text, size_t piece_bytes = 1 << 20,
                  const v1::AuditSettings& settings = {}) {
  const AuditPlan plan = AuditPlan::For(settings).value();
  Engine engine;
  PgnFixer fixer(plan, engine, [](const PgnGame&, const Finding*) {});
  std::string out;
  for (size_t at = 0; at < text.size(); at += piece_bytes) {
    EXPECT_EQ(fixer.Feed(text.substr(at, piece_bytes), at + piece_bytes >= text.size(), out),
              absl::OkStatus());
  }
  return out;
}

TEST(Fix, LeavesNoClaimOfTheOldResultAndThenHasNothingToDo) {
  const std::string why =
      "{Corrected by Flagfall from 1-0. White had no chance left: White has only a king.";
  const std::string on_time = why + " Black ran out of time.} 1/2-1/2";
  const std::string late = why + " The last move came too late. Black ran out of time.} 1/2-1/2";
  const struct {
    std::string tags, movetext, new_tags, new_movetext;
  } cases[] = {
      {"[Result '1-0'][Termination 'Time forfeit']", "Rh6 Kb1 1-0",
       "[Result '1/2-1/2'][Termination 'Time forfeit']", "Rh6 Kb1 " + on_time},
      {"[Termination 'Zo\xEB won on time']", "Rh6 {[%clk 0:01]} 1-0",
       "[Termination 'time forfeit']", "Rh6 {[%clk 0:01]} " + on_time},
      {"", "Rh6 {+0.3/9, Black loses on time} 1-0", "", "Rh6 {+0.3/9} " + late},
      {"", "Rh6 {White wins on time.} 1-0", "", "Rh6 " + on_time},
      {"[Site 'https://lichess.org/abcdefgh'][Termination 'Time forfeit']", "Rh61-0",
       "[Site 'https://lichess.org/abcdefgh'][Termination 'Time forfeit']", "Rh6 " + on_time},
      {"[Termination 'ha ganado por tiempo']", "Rh6 1-0", "[Termination '?']",
       "Rh6 " + why +
           " How the game ended is not known. The old Termination was 'ha ganado por tiempo'.} "
           "1/2-1/2"},
      {"", "Rh6 {+1.0/9 0.1s, mb=+0-1+0, Black loses on time} 1-0", "",
       "Rh6 {+1.0/9 0.1s, mb=+0-1+0} " + late},
      {"", "Rh6 {The arbiter came to the board and saw that Black lost on time} 1-0", "",
       "Rh6 {Before the correction: The arbiter came to the board and saw that Black lost on "
       "time} " +
           on_time},
      {"[Termination 'bob disqualified']", "Rh6 1-0", "[Termination 'bob disqualified']",
       "Rh6 1-0"},
      {"[Result '1-0'][Termination 'Time forfeit']", "Rh6",
       "[Result '1/2-1/2'][Termination 'Time forfeit']", "Rh6 " + on_time}};
  for (const auto& [tags, movetext, new_tags, new_movetext] : cases) {
    const std::string fixed = Fixed(BareKingGame(tags, movetext));
    EXPECT_EQ(fixed, BareKingGame(new_tags, new_movetext));
    EXPECT_EQ(Fixed(fixed), fixed);
    EXPECT_TRUE(AuditText("fixed", fixed).value().findings.empty()) << fixed;
  }
}

TEST(Fix, AMoveThatCameLateStillDoesNotCountAfterwards) {
  const std::string fixed = Fixed(
      "[GameDuration \"1\"][FEN \"4k3/8/8/8/8/8/1r6/K7 b\"]\n1... Rb1+ {Black loses on time} "
      "1-0\n");
  EXPECT_HAS(fixed, "The last move came too late. Black ran out of time.} 1/2-1/2");
  EXPECT_TRUE(AuditText("fixed", fixed).value().findings.empty()) << fixed;
}

std::string Timeout(const std::string& tags, const std::string& moves, const std::string& result) {
  return absl::StrReplaceAll(
      absl::StrCat("[Event '?']", tags, "[Termination 'Time forfeit'][Result '", result, "']\n\n",
                   moves, " ", result, "\n"),
      {{"'", "\""}});
}

TEST(Fix, AMateThatWasScoredAsALossOnTimeReadsAsAWinAfterwards) {
  const std::string fixed = Fixed(Timeout("", "1. f3 e5 2. g4 Qh4#", "1-0"));
  EXPECT_TRUE(fixed.ends_with("Black ran out of time.} 0-1\n")) << fixed;
  EXPECT_TRUE(AuditText("fixed", fixed).value().findings.empty()) << fixed;
}

TEST(Fix, GoesByASitesOwnTestOnlyIfItsBookIsNamed) {
  // White can mate, but each site's test says that it cannot.
  const struct {
    std::string tags, moves;
    v1::Rules book;
  } cases[] = {{"[Site 'Chess.com'][Date '2025.11.01'][FEN '8/8/8/8/8/p7/2K1N3/k7 w']", "Nc1",
                v1::RULES_CHESSCOM},
               {"[Site 'https://lichess.org/abcdefgh'][Date '2025.11.01'][Variant 'Horde']"
                "[FEN '8/8/8/8/8/B7/3N4/k1B5 w']",
                "Ne4", v1::RULES_LICHESS}};
  for (const auto& [tags, moves, book] : cases) {
    const std::string win = Timeout(tags, moves, "1-0");
    const std::string draw = Timeout(tags, moves, "1/2-1/2");
    EXPECT_EQ(Fixed(win), win);
    EXPECT_TRUE(Fixed(draw).ends_with("} 1-0\n")) << draw;
    const v1::Finding finding = AuditText("win", win).value().findings.at(0).record;
    EXPECT_EQ(finding.kind(), v1::KIND_AGAINST_RULE);
    EXPECT_EQ(finding.correct_result(), "1-0");
    EXPECT_HAS(finding.explanation(), "The win stands");

    v1::AuditSettings named;
    named.set_rules(book);
    EXPECT_TRUE(Fixed(win, win.size(), named).ends_with("} 1/2-1/2\n")) << win;
    EXPECT_EQ(Fixed(draw, draw.size(), named), draw);

    // Whoever chose the wrong book can run it again.
    const std::string again = Fixed(Fixed(draw), 1 << 20, named);
    EXPECT_HAS(again, "{Before the correction: Corrected by Flagfall from 1/2-1/2.");
    EXPECT_TRUE(again.ends_with("} 1/2-1/2\n")) << again;
    EXPECT_EQ(Fixed(again, 1 << 20, named), again);
    EXPECT_TRUE(Fixed(again).ends_with("} 1-0\n")) << again;
  }
}

TEST(Fix, KnowsAnEnginesLateMoveWithoutItsTags) {
  for (const std::string& game : {Timeout("[FEN '7k/8/6K1/8/8/8/p7/R7 w']",
                                          "Rxa2 {+9.00/10 8.1s, White loses on time}", "0-1"),
                                  Timeout("[FEN '7k/8/6K1/8/8/8/p7/1R6 w']",
                                          "Rb8# {+M1/10 8.1s, White loses on time}", "0-1")}) {
    EXPECT_EQ(Fixed(game), game);
  }
}

TEST(Fix, LeavesADrawThatTheCountOfMovesHadMade) {
  const auto stands = [](const std::string& tags, const std::string& moves) {
    const std::string game = Timeout(tags, moves, "1/2-1/2");
    return Fixed(game) == game;
  };
  const std::string round = "Nf3 Nf6 Ng1 Ng8 ";
  EXPECT_TRUE(stands("", round + round + round + round));
  EXPECT_FALSE(stands("", round + round + round));
  EXPECT_TRUE(stands("[FEN '4k3/8/8/8/8/8/8/R3K3 w - - 149 90']", "Ra2"));
  EXPECT_FALSE(stands("[FEN '4k3/8/8/8/8/8/8/R3K3 w - - 148 90']", "Ra2"));
  // A mate on the last of those moves still wins.
  EXPECT_FALSE(stands("[FEN '4k3/8/4K3/8/8/8/8/R7 w - - 149 90']", "Ra8#"));
}

TEST(Fix, GivesTheSameInAnyPiecesAndKeepsTheEncoding) {
  std::string text = "Our games\n";
  while (text.size() < 200'000) text += TextOfFile(kSample) + std::string(20'000, '\n');
  const std::string fixed = Fixed(text);
  EXPECT_NE(fixed, text);
  EXPECT_TRUE(Fixed(text, 7'001) == fixed);
  EXPECT_TRUE(Fixed(Packed(text, Packing::kUtf16), 7'001) == Packed(fixed, Packing::kUtf16));
}

TEST(FixFiles, ReplacesAFileInItsOwnCompressionAndGivesTheStandings) {
  const std::string games = BareKingGame("[Termination 'Time forfeit']", "Rh6 1-0") +
                            "[Event \"Other\"]\n1. e4 1-0\n" +
                            "[Event \"Cup\"][White \"=cy\"][Black \"bob\"]\n1. e4 1/2-1/2\n";
  for (Packing packing : {Packing::kPlain, Packing::kGzip, Packing::kZstd, Packing::kBzip2}) {
    const std::string path = ScratchFile("cup", Packed(games, packing));
    const FixOptions options{.in_place = true, .standings_path = ScratchPath("standings.csv")};
    std::ostringstream log;
    EXPECT_EQ(FixFiles({path}, options, log).value().totals, "3 games: 1 corrected.");
    EXPECT_HAS(TextOfFile(path), "Black ran out of time.} 1/2-1/2");
    EXPECT_EQ(std::ifstream(path).get(), static_cast<uint8_t>(Packed(games, packing)[0]));
    EXPECT_EQ(TextOfFile(options.standings_path),
              "event,player,games,score_before,score_after,rank_before,rank_after\n"
              "Cup,bob,2,0.5,1.0,2,1\nCup,Zoë,1,1.0,0.5,1,2\nCup,'=cy,1,0.5,0.5,2,2\n");
    EXPECT_HAS(log.str(), "ranked by score alone");
  }
}

TEST(FixFiles, CountsACopyOnceInTheStandings) {
  const auto played = [](const std::string& tags, const std::string& moves) {
    return BareKingGame("[Termination 'Time forfeit']" + tags, moves);
  };
  const std::string game = played("", "Rh6 1-0");
  for (const auto& [other, row] :
       {std::pair{played("", "1... Rh6 {A copy.} 1-0"), "Cup,bob,1,0.0,0.5,"},
        {Fixed(game), "Cup,bob,1,0.0,0.5,"},
        {BareKingGame("[Termination 'Normal']", "Rh6 1-0"), "Cup,bob,1,0.0,0.5,"},
        {played("", "Rh5 1-0"), "Cup,bob,2,0.0,1.0,"},
        {played("[Round '2']", "Rh6 1-0"), "Cup,bob,2,0.0,1.0,"},
        {played("[GameStartTime '2026-01-01T12:00:00']", "Rh6 1-0"), "Cup,bob,2,0.0,1.0,"}}) {
    const FixOptions options{.standings_path = ScratchPath("copies.csv")};
    std::ostringstream log;
    for (const std::string& games : {game + other, other + game}) {
      const auto outcome = FixFiles({ScratchFile("copies.pgn", games)}, options, log);
      const std::string warnings = absl::StrJoin(outcome.value().warnings, "\n");
      EXPECT_EQ(warnings.find("differ") == warnings.npos, other.find("Normal") == other.npos);
      EXPECT_HAS(TextOfFile(options.standings_path), row);
    }
  }
}

TEST(FixFiles, PrintsTheStandingsOfAnEventWhateverItsName) {
  const std::string game = absl::StrReplaceAll(
      BareKingGame("[Termination 'Time forfeit']", "Rh6 1-0"), {{"Cup", "Rated Blitz game"}});
  std::ostringstream log;
  ASSERT_TRUE(FixFiles({ScratchFile("blitz.pgn", game)}, {}, log).ok());
  EXPECT_HAS(log.str(), "Standings of Rated Blitz game,");
}

TEST(FixFiles, ListsNoCorrectionsForAnOutputThatItRefuses) {
  const std::string fixed = Fixed(TextOfFile(kSample));
  const auto listing = [](const FixOptions& options) {
    std::ostringstream log;
    FixFiles({kSample}, options, log).IgnoreError();
    return log.str();
  };
  EXPECT_EQ(listing({.output_path = ScratchFile("mine.pgn", "1. e4 *")}), "");
  EXPECT_EQ(listing({.output_path = ScratchFile("longer.pgn", fixed + "1. e4 *")}), "");
  EXPECT_EQ(listing({.output_path = ScratchPath("no_folder") + "/out.pgn"}), "");
  EXPECT_EQ(listing({.standings_path = ScratchPath("no_folder") + "/out.csv"}), "");
  EXPECT_HAS(listing({}), "1-0 becomes 1/2-1/2");
  EXPECT_EQ(listing({.output_path = ScratchFile("same.pgn", fixed)}), listing({}));
}

TEST(FixFiles, ASecondRunKeepsTheStandings) {
  const std::string path = ScratchFile("twice.pgn", TextOfFile(kSample));
  const FixOptions options{.in_place = true, .standings_path = ScratchPath("twice.csv")};
  std::ostringstream log;
  ASSERT_TRUE(FixFiles({path}, options, log).ok());
  const std::string standings = TextOfFile(options.standings_path);
  EXPECT_HAS(FixFiles({path}, options, log).value().warnings.at(0), "left as it was");
  EXPECT_EQ(TextOfFile(options.standings_path), standings);
}

TEST(FixFiles, SaysWhatTheFiltersLeftOut) {
  FixOptions options;
  options.settings.set_player("nobody");
  std::ostringstream log;
  EXPECT_HAS(FixFiles({kSample}, options, log).value().totals, "The filters left out");
}

TEST(FixFiles, ReplacesAReadOnlyFileOnlyByForce) {
  const std::string path = ScratchFile("kept.pgn", TextOfFile(kSample));
  std::filesystem::permissions(path, std::filesystem::perms::owner_read);
  std::ostringstream log;
  EXPECT_HAS(FixFiles({path}, {.in_place = true}, log).value().errors.at(0), "read-only");
  EXPECT_EQ(log.str(), "");
  EXPECT_EQ(TextOfFile(path), TextOfFile(kSample));
  EXPECT_TRUE(FixFiles({path}, {.in_place = true, .force = true}, log).value().errors.empty());
  EXPECT_NE(TextOfFile(path), TextOfFile(kSample));
}

TEST(FixFiles, WritesNothingForWhatItCannotReadOrMayNotReplace) {
  std::ostringstream log;
  const std::string packed = Packed(TextOfFile(kSample), Packing::kGzip);
  for (const auto& [bytes, cause] :
       {std::pair<std::string, const char*>{packed.substr(0, packed.size() - 9), "truncated"},
        {TextOfFile("tests/data/games.ndjson"), "JSON"},
        {TextOfFile("tests/data/games.csv"), "a table"},
        {Bundled(Bundle::kZip, {{"a.pgn", TextOfFile(kSample)}}), "zip"}}) {
    const std::string path = ScratchFile("unfit", bytes);
    EXPECT_HAS(FixFiles({path}, {.in_place = true}, log).value().errors.at(0), cause);
    EXPECT_EQ(std::filesystem::file_size(path), bytes.size());
  }
  const FixOptions options{.output_path = ScratchPath("corrected.pgn.gz")};
  for (int run = 0; run < 2; ++run)
    EXPECT_TRUE(FixFiles({kSample}, options, log).value().errors.empty());
  EXPECT_HAS(FixFiles({"tests/data/dialects.pgn"}, options, log).value().errors.at(0),
             "add --force");
}

}  // namespace
}  // namespace flagfall
