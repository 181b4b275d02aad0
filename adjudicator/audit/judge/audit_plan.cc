#include "adjudicator/audit/judge/audit_plan.h"

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "adjudicator/audit/judge/findings.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/ruling_message.h"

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

absl::StatusOr<AuditPlan> AuditPlan::For(const v1::AuditSettings& given) {
  AuditPlan plan;
  v1::AuditSettings& settings = plan.settings = given;
  const bool quick = settings.effort() == v1::EFFORT_QUICK;
  settings.set_effort(quick ? v1::EFFORT_QUICK : v1::EFFORT_FULL);
  settings.set_player(ToUtf8(Trim(given.player())));
  if (settings.all_endings()) settings.set_resignations(true);
  if (!settings.variant().empty()) {
    ASSIGN_OR_RETURN(const Variant variant, At("--variant", ParseVariant(settings.variant())));
    // A name such as "nocastle" says more than its variant's key.
    if (ParseVariantName(settings.variant())->castling == Castling::kAsUsual)
      settings.set_variant(VariantKey(variant));
  }
  if (!settings.piece_letters().empty()) {
    settings.set_piece_letters(ToUtf8(given.piece_letters()));
    ASSIGN_OR_RETURN(plan.read.piece_letters,
                     At("--piece-letters", PieceLetters::Parse(settings.piece_letters())));
  }
  const std::vector<std::string> choices(given.columns().begin(), given.columns().end());
  ASSIGN_OR_RETURN(plan.read.columns, At("--column", ColumnNames::Parse(choices)));
  plan.read.encoding = settings.encoding();
  if (!plan.read.encoding.empty() && !ConverterBetween(plan.read.encoding, "UTF-8")) {
    return Invalid("--encoding: ", Quoted(plan.read.encoding),
                   " is not a known name, such as windows-1251 or shift_jis");
  }

  ASSIGN_OR_RETURN(const GameDate since, At("--since", ParseBound(settings.since())));
  ASSIGN_OR_RETURN(const GameDate until, At("--until", ParseBound(settings.until())));
  plan.first_day = FirstDay(since);
  if (until.year != 0) plan.last_day = LastDay(until);
  if (plan.first_day > plan.last_day) return Invalid("--since is later than --until");
  for (std::string& name : *settings.mutable_speeds()) {
    ASSIGN_OR_RETURN(const Speed speed, At("--speed", ParseSpeed(name)));
    name = SpeedKey(speed);
  }

  plan.read.variant = settings.variant();
  plan.read.detail =
      settings.resignations() || settings.dead() ? Detail::kAllGames : Detail::kTimeouts;
  plan.judge = {.effort = quick ? Effort::kQuick : Effort::kFull,
                .max_nodes = settings.max_nodes(),
                .rules = FromProto(settings.rules()),
                .resignations = settings.resignations(),
                .unknown_endings = true,
                .forfeits = settings.all_endings()};
  plan.engine.verify = !settings.no_verify();
  plan.evidence = {Wanted::kShorter, settings.certificates()};
  return plan;
}

bool AuditPlan::Admits(const GameRecord& record) const {
  // A record that could not be read at all might be any game.
  if (!record.status.ok() && record.termination == Termination::kOther) return true;
  const bool is_in_period = record.date.year == 0 ? first_day == 0 && last_day == kNoLastDay
                                                  : LastDay(record.date) >= first_day &&
                                                        FirstDay(record.date) <= last_day;
  const auto& speeds = settings.speeds();
  const std::string& player = settings.player();
  const auto is_player = [&](std::string_view name) { return SameLetters(ToUtf8(name), player); };
  return is_in_period &&
         (speeds.empty() || std::count(speeds.begin(), speeds.end(), SpeedKey(record.speed)) > 0) &&
         (player.empty() || is_player(record.white) || is_player(record.black));
}

}  // namespace flagfall
