#include "adjudicator/rules/rule_book.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

constexpr std::array kBookKeys = {"lichess", "fide", "uscf", "chesscom"};
constexpr std::array kBookTitles = {"Lichess", "FIDE", "US Chess", "chess.com"};
static_assert(kBookKeys.size() == kRuleBooks.size() && kBookTitles.size() == kRuleBooks.size());

}  // namespace

std::string RuleBookKey(RuleBook book) { return kBookKeys[static_cast<int>(book)]; }

std::string RuleBookTitle(RuleBook book) { return kBookTitles[static_cast<int>(book)]; }

std::vector<std::string> RuleBookKeys() { return {kBookKeys.begin(), kBookKeys.end()}; }

absl::StatusOr<RuleBook> ParseRuleBook(std::string_view name) {
  const absl::string_view text(name.data(), name.size());
  for (RuleBook book : kRuleBooks) {
    if (absl::EqualsIgnoreCase(text, RuleBookKey(book)) ||
        absl::EqualsIgnoreCase(text, RuleBookTitle(book))) {
      return book;
    }
  }
  return absl::InvalidArgumentError(absl::StrCat("unknown rule book ", Quoted(name),
                                                 "; use one of ", absl::StrJoin(kBookKeys, ", ")));
}

}  // namespace flagfall
