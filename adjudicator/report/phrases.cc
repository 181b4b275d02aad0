#include "adjudicator/report/phrases.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/ruling_message.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

// Nothing for a count of 0.
std::string IfAny(double count, const std::string& noun) {
  return count > 0 ? Counted(count, noun) : "";
}

std::string IfAnyAre(double count, const std::string& adjective) {
  return count > 0 ? WithCommas(count) + " " + adjective : "";
}

std::string WhatWasExamined(const v1::Summary& summary) {
  const v1::Tally& totals = summary.totals();
  return CommaList(
      {Counted(summary.games(), "game"), Counted(totals.timeouts(), "timeout"),
       summary.settings().resignations() ? Counted(totals.resignations(), "resignation") : "",
       summary.settings().all_endings() ? Counted(totals.forfeits(), "forfeit") : "",
       IfAny(totals.unknown_endings(), "unknown ending")});
}

std::string WhatWasFound(const v1::Tally& totals, bool all_read) {
  const bool judged = totals.rule_unknown() + totals.rule_followed() + totals.rule_broken() > 0;
  const bool tested = totals.tested_dead() > 0;
  const bool open = totals.undetermined() + totals.unreadable() > 0;
  const char* all_clear = open ? "no proven unfair wins" : "no unfair wins";
  return CommaList(
      {!judged && !tested ? "nothing was examined" : "",
       judged && all_read && totals.unfair_wins() == 0 ? all_clear : "",
       IfAny(totals.unfair_wins(), "unfair win"), IfAny(totals.doubtful_draws(), "doubtful draw"),
       IfAnyAre(totals.against_rule(), "against the rule"),
       tested && all_read && !open && totals.played_on() == 0 ? "none played on when dead" : "",
       IfAnyAre(totals.played_on(), "played on when dead"),
       IfAnyAre(totals.undetermined(), "undetermined"),
       IfAnyAre(totals.unreadable(), "unreadable")});
}

}  // namespace

std::string RuleCheckSentence(const v1::Finding& finding) {
  if (finding.rule_check() == v1::RULE_CHECK_UNSPECIFIED) return "";
  const std::optional<RuleBook> book = FromProto(finding.rules());
  if (!book) return "The rule under which it was played is unknown.";
  const std::string rule = absl::StrCat("the ", RuleBookTitle(*book), " rule",
                                        finding.rules_of_the_day() ? " of that day." : ".");
  if (finding.rule_check() == v1::RULE_CHECK_FOLLOWED) return "The result followed " + rule;
  if (finding.rule_check() == v1::RULE_CHECK_BROKEN) return "The result broke " + rule;
  return "It is unknown whether the result followed " + rule;
}

std::string ScoringSentence(const Scoring& scoring) {
  const std::string scored =
      absl::StrCat("The game was scored ", std::string(GameResultText(scoring.RecordedResult())));
  const GameResult correct = scoring.CorrectResult();
  if (const std::optional<Color> wronged = scoring.Wronged()) {
    const bool by_the_book = scoring.book_is_named && scoring.rule_check == RuleCheck::kFollowed;
    return absl::StrCat(
        scored, ", which was wrong: it should be ",
        correct == GameResult::kDraw ? "a draw" : std::string(GameResultText(correct)), ". ",
        ColorName(*wronged), " was wronged.",
        by_the_book ? " The result did follow the rule book below." : "");
  }
  if (correct != GameResult::kUnknown) return scored + ", which was right.";
  if (scoring.fairness == Fairness::kUndetermined) {
    return scored + ". Whether that was right is undetermined.";
  }
  if (scoring.fairness == Fairness::kFair) {
    return scored + ", which was fair, though not what its rule book gives.";
  }
  return scored + ". A win was still possible, but the record does not show that it was denied.";
}

std::vector<std::string> NotesOnFiles(const v1::Summary& summary) {
  std::vector<std::string> lines;
  for (const v1::AuditedFile& file : summary.files()) {
    for (const std::string& note : file.notes())
      lines.push_back(Printable(file.file() + ": " + note));
  }
  return lines;
}

std::string NoteOnFilters(double left_out) {
  return left_out > 0 ? absl::StrCat(" The filters left out ", Counted(left_out, "game"), ".") : "";
}

std::string TotalsSentence(const v1::Summary& summary) {
  const auto unread = static_cast<double>(std::ranges::count_if(
      summary.files(), [](const v1::AuditedFile& file) { return !file.error().empty(); }));
  const std::string found = WhatWasFound(summary.totals(), unread == 0);
  std::string text = absl::StrCat(WhatWasExamined(summary), found.empty() ? "" : ": ", found, ".");
  if (unread > 0) {
    absl::StrAppend(&text, " The audit is incomplete: ", Counted(unread, "file"),
                    " could not be read in full.");
  }
  if (const double repeats = summary.totals().repeats(); repeats > 0) {
    absl::StrAppend(&text, " Dropped: ", Counted(repeats, "repeat"),
                    " of a game that was already reported.");
  }
  text += NoteOnFilters(summary.totals().filtered_out());
  if (summary.settings().effort() == v1::EFFORT_QUICK) {
    text += " Quick effort may miss some unfair wins.";
  }
  if (summary.unknown_endings_skipped()) {
    text += " An earlier release did part of this audit, and skipped games of unknown ending.";
  }
  return text;
}

}  // namespace flagfall
