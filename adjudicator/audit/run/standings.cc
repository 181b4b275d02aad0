#include "adjudicator/audit/run/standings.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/pgn/pgn_record.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/games/identity.h"
#include "adjudicator/report/csv_report.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

// No tag's value has a line end.
std::string_view TakeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string Shown(std::string_view value) {
  return value.empty() ? "?" : absl::StrReplaceAll(ToUtf8(value), {{"\\\\", "\\"}, {"\\\"", "\""}});
}

// Among the games of two players in one event. Empty if it cannot be told from another.
std::string IdentityInStandings(const PgnGame& game) {
  if (std::string link = IdentityOfLink(game.Tag("Site")); !link.empty()) return link;
  const GameRecord record = RecordOf(game);
  std::string identity = IdentityOf(record);
  if (identity.empty() && !record.round.empty())
    identity.append(record.round).append(game.Tag("Date"));
  // Two engines may play the very same game again.
  return identity.empty() ? identity : identity.append(game.Tag("GameStartTime"));
}

struct Results {
  GameResult before;
  GameResult after;

  bool IsCorrection() const { return before != after; }
  void AddTo(Standing& standing, Color color, int times) const {
    standing.games += times;
    standing.before += times * ScoreOf(color, before);
    standing.after += times * ScoreOf(color, after);
  }
};

void Rank(std::vector<Standing>& table, double Standing::*score, int64_t Standing::*rank) {
  std::ranges::stable_sort(table, std::greater(), score);
  for (size_t at = 0; at < table.size(); ++at) {
    const bool is_tied = at > 0 && table[at].*score == table[at - 1].*score;
    table[at].*rank = is_tied ? table[at - 1].*rank : static_cast<int64_t>(at) + 1;
  }
}

}  // namespace

void ScoreKeeper::Add(const PgnGame& game, GameResult corrected) {
  GameResult result = ParseGameResult(game.Tag("Result"));
  if (result == GameResult::kUnknown) result = ParseGameResult(ResultMarker(game.movetext));
  if (result == GameResult::kUnknown) return;
  const std::string_view event = game.Tag("Event");
  if (corrected != GameResult::kUnknown) changed_events_.emplace(event);
  packed_ = {static_cast<char>(result),
             static_cast<char>(corrected == GameResult::kUnknown ? result : corrected)};
  packed_.append(IdentityInStandings(game));
  for (std::string_view tag : {event, game.Tag("White"), game.Tag("Black")})
    packed_.append("\n").append(tag);
  games_.Add(packed_).IgnoreError();
}

absl::StatusOr<Standings> ScoreKeeper::OfChangedEvents(std::vector<std::string>& warnings) const {
  if (changed_events_.empty()) return Standings();
  std::map<std::string, std::map<std::string, Standing, std::less<>>, std::less<>> events;
  for (const std::string& event : changed_events_) events[event];
  absl::flat_hash_map<uint64_t, Results> counted;
  RETURN_IF_ERROR(games_.Visit([&](std::string_view packed) {
    const Results results{static_cast<GameResult>(packed[0]), static_cast<GameResult>(packed[1])};
    packed.remove_prefix(2);
    const uint64_t key = StableHash(packed);
    const bool is_known = !TakeLine(packed).empty();
    const auto event = events.find(TakeLine(packed));
    if (event == events.end()) return;
    const std::string white(TakeLine(packed));
    const std::string black(packed);
    const auto score = [&](Results scored, int times) {
      scored.AddTo(event->second[white], kWhite, times);
      scored.AddTo(event->second[black], kBlack, times);
    };
    if (!is_known || counted.try_emplace(key, results).second) return score(results, 1);
    Results& earlier = counted[key];
    if (earlier.after != results.after) {
      warnings.push_back(Printable(absl::StrCat(Shown(event->first), ": two copies of ",
                                                Shown(white), " - ", Shown(black),
                                                " differ in their result; the standings count one "
                                                "that is corrected, or else the first")));
    }
    if (earlier.IsCorrection() || !results.IsCorrection()) return;
    score(std::exchange(earlier, results), -1);
    score(results, 1);
  }));
  Standings standings;
  for (const auto& [event, players] : events) {
    std::vector<Standing>& table = standings[Shown(event)];
    for (const auto& [name, standing] : players) table.emplace_back(standing).player = Shown(name);
    Rank(table, &Standing::before, &Standing::rank_before);
    Rank(table, &Standing::after, &Standing::rank_after);
  }
  return standings;
}

std::string StandingsAsText(const Standings& standings) {
  std::string text;
  for (const auto& [event, table] : standings) {
    absl::StrAppendFormat(&text,
                          "\nStandings of %s, ranked by score alone, with no tie-breaks\n%6s %7s  "
                          "%12s %7s  %6s  %s\n",
                          Printable(event), "Rank", "Score", "Before: rank", "score", "Games",
                          "Player");
    for (const Standing& row : table) {
      absl::StrAppendFormat(&text, "%6d %7.1f  %12d %7.1f  %6d  %s\n", row.rank_after, row.after,
                            row.rank_before, row.before, row.games, Printable(row.player));
    }
  }
  return text;
}

std::string StandingsAsCsv(const Standings& standings) {
  std::string text = "event,player,games,score_before,score_after,rank_before,rank_after\n";
  for (const auto& [event, table] : standings) {
    for (const Standing& row : table) {
      absl::StrAppendFormat(&text, "%s,%s,%d,%.1f,%.1f,%d,%d\n", TextCell(event),
                            TextCell(row.player), row.games, row.before, row.after, row.rank_before,
                            row.rank_after);
    }
  }
  return text;
}

}  // namespace flagfall
