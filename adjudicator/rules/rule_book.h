// The rule books, and their names.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace flagfall {

enum class RuleBook : uint8_t { kLichess, kFide, kUscf, kChesscom };
inline constexpr std::array<RuleBook, 4> kRuleBooks = {RuleBook::kLichess, RuleBook::kFide,
                                                       RuleBook::kUscf, RuleBook::kChesscom};

std::string RuleBookKey(RuleBook book);    // "uscf"
std::string RuleBookTitle(RuleBook book);  // "US Chess"
// In the order of kRuleBooks.
std::vector<std::string> RuleBookKeys();
// Takes a key or a title, in any letter case.
absl::StatusOr<RuleBook> ParseRuleBook(std::string_view name);

}  // namespace flagfall
