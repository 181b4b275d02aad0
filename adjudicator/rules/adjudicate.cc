#include "adjudicator/rules/adjudicate.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/rules/endings.h"

namespace flagfall {
namespace {

bool Covers(RuleBook book, Variant variant, Event event) {
  const RuleBookDescriptor& descriptor = DescriptorOf(book);
  return descriptor.covers(variant) &&
         (event != Event::kBothFlags || !descriptor.ArticleFor(Cause::kBothFlags).empty());
}

// "Play on", if the event is a flag, or both, and the clock says otherwise.
std::optional<Ruling> FlagStillUp(const Incident& incident) {
  if (!incident.game.clock) return std::nullopt;
  for (Color side : kColors) {
    const bool is_claimed = incident.event == Event::kBothFlags ||
                            (incident.event == Event::kFlag && side == incident.player());
    const int64_t left = CentisLeft(*incident.game.clock, side, incident.game.position().turn);
    if (!is_claimed || left <= 0) continue;
    return PlayOn(Cause::kTimeLeft, absl::StrFormat("%s still has %d.%02d seconds", ColorName(side),
                                                    left / 100, left % 100));
  }
  return std::nullopt;
}

Ruling RuleBy(const RuleBookDescriptor& book, const Incident& incident, Analyst& analyst) {
  if (auto ruling = book.ending_on_the_board(incident.game.position())) return *std::move(ruling);
  if (auto ruling = FlagStillUp(incident)) return *std::move(ruling);
  if (incident.event != Event::kBothFlags) return book.rule(incident, analyst);
  return {GameStatus::kOutOfTime, Cause::kBothFlags, std::nullopt,
          "The game is drawn because both flags are down in its last period, and it is not known "
          "which fell first."};
}

}  // namespace

absl::Status CheckCovered(RuleBook book, Variant variant, Event event) {
  if (Covers(book, variant, event)) return absl::OkStatus();
  std::vector<std::string> others;
  for (RuleBook other : kRuleBooks) {
    if (Covers(other, variant, event)) others.push_back(RuleBookKey(other));
  }
  return absl::UnimplementedError(absl::StrCat(
      "the ", RuleBookTitle(book), " rule book does not cover ",
      DescriptorOf(book).covers(variant) ? "both flags being down" : VariantTitle(variant),
      "; use ", absl::StrJoin(others, " or ")));
}

Ruling Adjudicate(RuleBook book, const Incident& incident, Analyst& analyst) {
  const RuleBookDescriptor& descriptor = DescriptorOf(book);
  Ruling ruling = RuleBy(descriptor, incident, analyst);
  ruling.book = book;
  if (ruling.article.empty()) ruling.article = descriptor.ArticleFor(ruling.cause);
  return ruling;
}

}  // namespace flagfall
