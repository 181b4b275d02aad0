#include "adjudicator/rules/rule_book.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "adjudicator/base/status.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

constexpr const RuleBookDescriptor* FindDescriptor(RuleBook book) {
  switch (book) {
    case RuleBook::kLichess:
      return &kLichessBook;
    case RuleBook::kFide:
      return &kFideBook;
    case RuleBook::kUscf:
      return &kUscfBook;
    case RuleBook::kChesscom:
      return &kChesscomBook;
    case RuleBook::kLichessExact:
      return &kLichessExactBook;
    case RuleBook::kFideOnline:
      return &kFideOnlineBook;
  }
  return nullptr;
}

constexpr bool ListsEachBookAtItsIndex() {
  size_t index = 0;
  for (RuleBook book : kRuleBooks) {
    if (static_cast<size_t>(book) != index++) return false;
  }
  return FindDescriptor(static_cast<RuleBook>(index)) == nullptr;
}
static_assert(ListsEachBookAtItsIndex(), "kRuleBooks must list every RuleBook, in order");

}  // namespace

std::string_view RuleBookDescriptor::ArticleFor(Cause cause) const {
  for (const Citation& citation : citations) {
    if (std::ranges::count(citation.causes, cause) > 0) return citation.article;
  }
  return {};
}

const RuleBookDescriptor& DescriptorOf(RuleBook book) { return *FindDescriptor(book); }

std::string RuleBookKey(RuleBook book) { return std::string(DescriptorOf(book).key); }

std::string RuleBookTitle(RuleBook book) { return std::string(DescriptorOf(book).title); }

std::vector<std::string> RuleBookKeys() {
  std::vector<std::string> keys;
  keys.reserve(kRuleBooks.size());
  for (RuleBook book : kRuleBooks) keys.push_back(RuleBookKey(book));
  return keys;
}

absl::StatusOr<RuleBook> ParseRuleBook(std::string_view name) {
  std::string text(name);
  std::ranges::replace(text, '_', '-');
  for (RuleBook book : kRuleBooks) {
    if (absl::EqualsIgnoreCase(text, RuleBookKey(book)) ||
        absl::EqualsIgnoreCase(text, RuleBookTitle(book))) {
      return book;
    }
  }
  return Invalid("unknown rule book ", Quoted(name), "; use one of ",
                 absl::StrJoin(RuleBookKeys(), ", "));
}

}  // namespace flagfall
