#include "adjudicator/audit/judge/game_filter.h"

#include <algorithm>
#include <chrono>

#include "absl/strings/str_replace.h"
#include "adjudicator/audit/judge/findings.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

int FirstDay(GameDate date) { return date.year * 10'000 + date.month * 100 + date.day; }

int LastDay(GameDate date) {
  return FirstDay({date.year, date.month ? date.month : 12, date.day ? date.day : 31});
}

// Stricter than a game's date, as a slip would hide games.
absl::StatusOr<GameDate> ParseBound(const std::string& text) {
  const GameDate date = ParseGameDate(text);
  const bool exists = (std::chrono::year(date.year) / date.month / date.day).ok() || !date.day;
  if (exists && DateText(date) == absl::StrReplaceAll(text, {{".", "-"}, {"/", "-"}})) return date;
  return Invalid(Quoted(text), " is not a date such as 2026-01-31, 2026-01 or 2026");
}

}  // namespace

absl::StatusOr<GameFilter> GameFilter::For(const v1::AuditSettings& settings) {
  GameFilter filter;
  filter.player_ = settings.player();
  ASSIGN_OR_RETURN(const GameDate since, At("--since", ParseBound(settings.since())));
  ASSIGN_OR_RETURN(const GameDate until, At("--until", ParseBound(settings.until())));
  filter.since_ = FirstDay(since);
  if (until.year != 0) filter.until_ = LastDay(until);
  if (filter.since_ > filter.until_) return Invalid("--since is later than --until");
  for (const std::string& name : settings.speeds()) {
    ASSIGN_OR_RETURN(const Speed speed, At("--speed", ParseSpeed(name)));
    filter.speeds_.push_back(speed);
  }
  return filter;
}

bool GameFilter::AdmitsDate(GameDate date) const {
  if (date.year == 0) return since_ == 0 && until_ == GameFilter().until_;
  return LastDay(date) >= since_ && FirstDay(date) <= until_;
}

bool GameFilter::Admits(const GameRecord& record) const {
  // A record that could not be read at all might be any game.
  if (!record.status.ok() && record.termination == Termination::kOther) return true;
  const auto is_player = [&](std::string_view name) { return SameLetters(ToUtf8(name), player_); };
  return AdmitsDate(record.date) &&
         (speeds_.empty() || std::ranges::count(speeds_, record.speed) > 0) &&
         (player_.empty() || is_player(record.white) || is_player(record.black));
}

}  // namespace flagfall
