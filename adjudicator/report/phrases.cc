#include "adjudicator/report/phrases.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/analysis_message.h"
#include "adjudicator/protocol/ruling_message.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

// A list with commas. A count of 0 adds nothing to it.
class Phrases {
 public:
  Phrases& Add(bool wanted, const std::string& phrase) {
    if (wanted) absl::StrAppend(&text_, text_.empty() ? "" : ", ", phrase);
    return *this;
  }
  Phrases& Nouns(double count, const std::string& noun) {
    return Add(count > 0, Counted(count, noun));
  }
  Phrases& Adjective(double count, const std::string& adjective) {
    return Add(count > 0, WithCommas(count) + " " + adjective);
  }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

std::string WhatWasExamined(const v1::Summary& summary) {
  const v1::Tally& totals = summary.totals();
  return Phrases()
      .Add(true, Counted(summary.games(), "game"))
      .Add(true, Counted(totals.timeouts(), "timeout"))
      .Add(summary.settings().resignations(), Counted(totals.resignations(), "resignation"))
      .Add(summary.settings().all_endings(), Counted(totals.forfeits(), "forfeit"))
      .Nouns(totals.unknown_endings(), "unknown ending")
      .text();
}

std::string WhatWasFound(const v1::Summary& summary, bool all_read) {
  const v1::Tally& totals = summary.totals();
  const bool judged = totals.rule_unknown() + totals.rule_followed() + totals.rule_broken() > 0;
  const bool tested = totals.tested_dead() > 0;
  const bool open = totals.undetermined() + totals.unreadable() > 0;
  return Phrases()
      .Add(!judged && !tested, "nothing was examined")
      .Add(judged && all_read && totals.unfair_wins() == 0,
           open ? "no proven unfair wins" : "no unfair wins")
      .Nouns(totals.unfair_wins(), "unfair win")
      .Nouns(totals.doubtful_draws(), "doubtful draw")
      .Adjective(totals.against_rule(), "against the rule")
      .Add(tested && all_read && !open && totals.played_on() == 0, "none played on when dead")
      .Adjective(totals.played_on(), "played on when dead")
      .Adjective(totals.undetermined(), "undetermined")
      .Adjective(totals.unreadable(), "unreadable")
      .text();
}

}  // namespace

std::string KindTitle(const v1::Finding& finding) {
  switch (finding.kind()) {
    case v1::KIND_UNFAIR_WIN:
      return "unfair win";
    case v1::KIND_DOUBTFUL_DRAW:
      return "doubtful draw";
    case v1::KIND_UNDETERMINED:
      return "undetermined";
    case v1::KIND_UNREADABLE:
      return "unreadable";
    case v1::KIND_AGAINST_RULE:
      return "against the rule";
    case v1::KIND_PLAYED_ON:
      return "played on";
    case v1::KIND_FAIR:
      return "fair";
    default:
      return "finding";
  }
}

std::string VariantTitleOfKey(const std::string& key) {
  const absl::StatusOr<Variant> variant = ParseVariant(key);
  return variant.ok() && !key.empty() ? VariantTitle(*variant) : key;
}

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

std::string CorrectionSentence(const v1::Finding& finding) {
  if (finding.correct_result().empty() || finding.correct_result() == finding.result()) return "";
  std::string text = "Correct result: " + finding.correct_result() + ".";
  if (finding.wronged_color() == v1::COLOR_UNSPECIFIED) return text;
  const std::string color = ColorName(FromProto(finding.wronged_color()).value_or(kBlack));
  absl::StrAppend(&text, " Wronged: ",
                  finding.wronged().empty() ? color : finding.wronged() + " (" + color + ")");
  if (finding.rating_lost() > 0) {
    absl::StrAppend(&text, ", who lost ", Counted(finding.rating_lost(), "rating point"));
  }
  return text + ".";
}

std::string ScoringSentence(const Scoring& scoring) {
  const std::string scored =
      absl::StrCat("The game was scored ", std::string(GameResultText(scoring.RecordedResult())));
  const GameResult correct = scoring.CorrectResult();
  if (const std::optional<Color> wronged = scoring.Wronged()) {
    return absl::StrCat(
        scored, ", which was wrong: it should be ",
        correct == GameResult::kDraw ? "a draw" : std::string(GameResultText(correct)), ". ",
        ColorName(*wronged), " was wronged.");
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

std::string TotalsSentence(const v1::Summary& summary) {
  const auto unread = static_cast<double>(std::ranges::count_if(
      summary.files(), [](const v1::AuditedFile& file) { return !file.error().empty(); }));
  const std::string found = WhatWasFound(summary, unread == 0);
  std::string text = absl::StrCat(WhatWasExamined(summary), found.empty() ? "" : ": ", found, ".");
  if (unread > 0) {
    absl::StrAppend(&text, " The audit is incomplete: ", Counted(unread, "file"),
                    " could not be read in full.");
  }
  if (const double repeats = summary.totals().repeats(); repeats > 0) {
    absl::StrAppend(&text, " Dropped: ", Counted(repeats, "repeat"),
                    " of a game that was already reported.");
  }
  if (const double left_out = summary.totals().filtered_out(); left_out > 0) {
    absl::StrAppend(&text, " The filters left out ", Counted(left_out, "game"), ".");
  }
  if (summary.settings().effort() == v1::EFFORT_QUICK) {
    text += " Quick effort may miss some unfair wins.";
  }
  if (summary.unknown_endings_skipped()) {
    text += " An earlier release did part of this audit, and skipped games of unknown ending.";
  }
  return text;
}

}  // namespace flagfall
