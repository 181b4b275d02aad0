#include "adjudicator/rules/adjudicate.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/rules/endings.h"

namespace flagfall {
namespace {

bool Covers(RuleBook book, Variant variant, Event event) {
  const RuleBookDescriptor& descriptor = DescriptorOf(book);
  return descriptor.covers(variant) &&
         (event != Event::kBothFlags ||
          !ArticleFor(Cause::kBothFlags, descriptor.citations).empty());
}

Ruling RuleBy(const RuleBookDescriptor& book, const Incident& incident, Analyst& analyst) {
  if (auto ruling = book.ending_on_the_board(incident.game.position())) return *std::move(ruling);
  if (auto ruling = FlagStillUp(incident)) return *std::move(ruling);
  if (incident.event == Event::kBothFlags) return BothFlagsDown();
  return book.rule(incident, analyst);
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
  if (ruling.article.empty()) ruling.article = ArticleFor(ruling.cause, descriptor.citations);
  return ruling;
}

}  // namespace flagfall
