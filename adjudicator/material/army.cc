#include "adjudicator/material/army.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/base/status.h"
#include "adjudicator/notation/names.h"

namespace flagfall {

std::string Army::Letters() const {
  std::string letters;
  for (Kind kind : kKinds) letters.append(counts[kind], kLetters[kind]);
  return letters;
}

std::vector<Army> ArmiesUpTo(int most) {
  std::vector<Army> armies(1);
  for (size_t next = 0; next < armies.size() && armies[next].Size() < most; ++next) {
    const Army smaller = armies[next];
    for (Army::Kind kind : Army::kKinds) {
      // Men join in the order of their kinds, so each army is made once.
      const auto later = smaller.counts.begin() + kind + 1;
      if (std::all_of(later, smaller.counts.end(), [](int count) { return count == 0; })) {
        armies.push_back(smaller.With(kind));
      }
    }
  }
  return armies;
}

absl::StatusOr<std::vector<Army>> ParseArmies(std::string_view text) {
  constexpr size_t kMostMen = 63;
  std::string letters = absl::AsciiStrToUpper(std::string(text));
  std::erase_if(letters, [](char letter) { return letter == '+' || letter == ' '; });
  const int bishops = std::erase(letters, 'B');
  const size_t men = letters.size() + bishops;
  if (men == 0 || men > kMostMen || letters.find_first_not_of(Army::kLetters) != letters.npos) {
    return Invalid(
        Quoted(text), " is not a list of pieces: give up to ", kMostMen,
        " letters out of Q, R, B, N and P, or L and D for light- and dark-squared bishops");
  }
  std::vector<Army> armies;
  for (int dark = 0; dark <= bishops; ++dark) {
    const Army army = Army::Spelt(letters)
                          .With(Army::kLightBishops, bishops - dark)
                          .With(Army::kDarkBishops, dark);
    if (std::ranges::count(armies, army.WithShadesSwapped()) == 0) armies.push_back(army);
  }
  return armies;
}

std::string DescribeArmy(const Army& army) {
  constexpr std::array kNumbers = {"no", "a", "two", "three", "four", "five"};
  std::string text;
  int left = army.Size();
  for (Army::Kind kind : Army::kKinds) {
    const size_t count = army.counts[kind];
    if (count == 0) continue;
    left -= count;
    if (!text.empty()) text += left > 0 ? ", " : " and ";
    absl::StrAppend(&text, count < kNumbers.size() ? kNumbers[count] : absl::StrCat(count), " ",
                    kind == Army::kLightBishops ? "light-squared " : "",
                    kind == Army::kDarkBishops ? "dark-squared " : "", RoleName(Army::RoleOf(kind)),
                    count > 1 ? "s" : "");
  }
  return text.empty() ? "nothing" : text;
}

}  // namespace flagfall
