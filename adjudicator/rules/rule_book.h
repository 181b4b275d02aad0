// The rule books, and what describes each.
//
// To add a book: write its function and its descriptor, name it here, and give it a value in the
// protocol's Rules.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/board/position.h"
#include "adjudicator/rules/cause.h"

namespace flagfall {

class Analyst;
struct Incident;
struct Ruling;

enum class RuleBook : uint8_t { kLichess, kFide, kUscf, kChesscom, kLichessExact, kFideOnline };
inline constexpr std::array kRuleBooks = {RuleBook::kLichess,      RuleBook::kFide,
                                          RuleBook::kUscf,         RuleBook::kChesscom,
                                          RuleBook::kLichessExact, RuleBook::kFideOnline};
inline constexpr RuleBook kDefaultRuleBook = RuleBook::kLichessExact;

struct Citation {
  std::string_view article;     // "FIDE 6.9"
  std::array<Cause, 5> causes;  // The places left over are 0, which is no cause.
};

struct RuleBookDescriptor {
  std::string_view key;    // "uscf"
  std::string_view title;  // "US Chess"
  int protocol_value;      // In flagfall.v1.Rules.
  // Whenever the prover has a verdict on the opponent, that verdict decides a flag.
  bool is_exact;
  bool (*covers)(Variant variant);
  // Mate, stalemate, or a variant's own ending.
  std::optional<Ruling> (*ending_on_the_board)(const Position& pos);
  // For a game without such an ending, and any event but both flags. Callers use Adjudicate().
  Ruling (*rule)(const Incident& incident, Analyst& analyst);
  // For the rulings in which `rule` cites nothing itself.
  std::span<const Citation> citations;

  // Empty if there is none.
  std::string_view ArticleFor(Cause cause) const;
};

constexpr bool EveryVariant(Variant /*variant*/) { return true; }

// Each is defined beside its function and its citations.
extern const RuleBookDescriptor kLichessBook;
extern const RuleBookDescriptor kLichessExactBook;
extern const RuleBookDescriptor kFideBook;
extern const RuleBookDescriptor kFideOnlineBook;
extern const RuleBookDescriptor kUscfBook;
extern const RuleBookDescriptor kChesscomBook;

const RuleBookDescriptor& DescriptorOf(RuleBook book);

std::string RuleBookKey(RuleBook book);
std::string RuleBookTitle(RuleBook book);
// In the order of kRuleBooks.
std::vector<std::string> RuleBookKeys();
// Takes a key or a title, in any letter case, with "_" for "-" if need be.
absl::StatusOr<RuleBook> ParseRuleBook(std::string_view name);

}  // namespace flagfall
