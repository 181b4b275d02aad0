#include "adjudicator/rules/rule_book.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/rules/chesscom.h"
#include "adjudicator/rules/endings.h"
#include "adjudicator/rules/fide.h"
#include "adjudicator/rules/fide_online.h"
#include "adjudicator/rules/lichess/exact.h"
#include "adjudicator/rules/lichess/lichess.h"
#include "adjudicator/rules/uscf.h"

namespace flagfall {
namespace {

constexpr bool EveryVariant(Variant /*variant*/) { return true; }

constexpr RuleBookDescriptor kRuleBookTable[] = {
    {.book = RuleBook::kLichess,
     .key = "lichess",
     .title = "Lichess",
     .protocol_value = 1,
     .is_exact = false,
     .covers = EveryVariant,
     .ending_on_the_board = LichessEndingOnTheBoard,
     .rule = RuleByLichess,
     .citations = kLichessCitations},
    {.book = RuleBook::kFide,
     .key = "fide",
     .title = "FIDE",
     .protocol_value = 2,
     .is_exact = true,
     .covers = EveryVariant,
     .ending_on_the_board = EndingOnTheBoard,
     .rule = RuleByFide,
     .citations = kFideCitations},
    {.book = RuleBook::kUscf,
     .key = "uscf",
     .title = "US Chess",
     .protocol_value = 3,
     .is_exact = false,
     .covers = HasStandardRules,
     .ending_on_the_board = EndingOnTheBoard,
     .rule = RuleByUscf,
     .citations = kUscfCitations},
    {.book = RuleBook::kChesscom,
     .key = "chesscom",
     .title = "chess.com",
     .protocol_value = 4,
     .is_exact = false,
     .covers = HasStandardRules,
     .ending_on_the_board = EndingOnTheBoard,
     .rule = RuleByChesscom,
     .citations = kChesscomCitations},
    {.book = RuleBook::kLichessExact,
     .key = "lichess-exact",
     .title = "Lichess exact",
     .protocol_value = 5,
     .is_exact = true,
     .covers = EveryVariant,
     .ending_on_the_board = LichessEndingOnTheBoard,
     .rule = RuleByLichessExact,
     .citations = kLichessCitations},
    {.book = RuleBook::kFideOnline,
     .key = "fide-online",
     .title = "FIDE online",
     .protocol_value = 6,
     .is_exact = true,
     .covers = EveryVariant,
     .ending_on_the_board = EndingOnTheBoard,
     .rule = RuleByFideOnline,
     .citations = kFideOnlineCitations},
};

constexpr bool HasEachBookAtItsIndex() {
  size_t index = 0;
  for (const RuleBookDescriptor& row : kRuleBookTable) {
    if (static_cast<size_t>(row.book) != index || kRuleBooks.at(index++) != row.book) return false;
  }
  return index == kRuleBooks.size();
}
static_assert(HasEachBookAtItsIndex());

}  // namespace

const RuleBookDescriptor& DescriptorOf(RuleBook book) {
  return kRuleBookTable[static_cast<size_t>(book)];
}

std::string RuleBookKey(RuleBook book) { return std::string(DescriptorOf(book).key); }

std::string RuleBookTitle(RuleBook book) { return std::string(DescriptorOf(book).title); }

std::vector<std::string> RuleBookKeys() {
  std::vector<std::string> keys;
  for (const RuleBookDescriptor& row : kRuleBookTable) keys.emplace_back(row.key);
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
  return absl::InvalidArgumentError(absl::StrCat(
      "unknown rule book ", Quoted(name), "; use one of ", absl::StrJoin(RuleBookKeys(), ", ")));
}

}  // namespace flagfall
