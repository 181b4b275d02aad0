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

absl::Status NotCovered(RuleBook book, Variant variant) {
  std::vector<std::string> others;
  for (RuleBook other : kRuleBooks) {
    if (DescriptorOf(other).covers(variant)) others.push_back(RuleBookKey(other));
  }
  return absl::UnimplementedError(absl::StrCat("the ", RuleBookTitle(book),
                                               " rule book does not cover ", VariantTitle(variant),
                                               "; use ", absl::StrJoin(others, " or ")));
}

Ruling RuleBy(const RuleBookDescriptor& book, const Incident& incident, Analyst& analyst) {
  if (auto ruling = book.ending_on_the_board(incident.game.position())) return *std::move(ruling);
  if (auto ruling = FlagStillUp(incident)) return *std::move(ruling);
  return book.rule(incident, analyst);
}

}  // namespace

absl::StatusOr<Ruling> Adjudicate(RuleBook book, const Incident& incident, Analyst& analyst) {
  const RuleBookDescriptor& descriptor = DescriptorOf(book);
  const Variant variant = incident.game.position().variant;
  if (!descriptor.covers(variant)) return NotCovered(book, variant);
  Ruling ruling = RuleBy(descriptor, incident, analyst);
  ruling.book = book;
  if (ruling.article.empty()) ruling.article = ArticleFor(ruling.cause, descriptor.citations);
  return ruling;
}

}  // namespace flagfall
