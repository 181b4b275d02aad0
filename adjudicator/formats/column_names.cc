#include "adjudicator/formats/column_names.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/stated_outcome.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {

absl::StatusOr<ColumnNames> ColumnNames::Parse(std::span<const std::string> choices) {
  ColumnNames names;
  for (const std::string& choice : choices) {
    const size_t sign = choice.find('=');
    const std::optional<Field> field = FieldNamed(choice.substr(0, sign));
    if (!field || sign == std::string::npos) {
      return absl::InvalidArgumentError(absl::StrCat(
          Quoted(choice),
          " is not FACT=NAME with a fact such as moves, pgn, start_fen, final_fen, variant, "
          "result, "
          "winner, loser, color, white_result, black_result, ending, white, black or nothing"));
    }
    names.choices_.emplace_back(*field, Trim(choice.substr(sign + 1)));
  }
  return names;
}

ColumnMeaning ColumnNames::MeaningOf(std::string_view name) const {
  ColumnMeaning meaning;
  for (const auto& [field, column] : choices_) {
    if (SameLetters(column, ToUtf8(name))) meaning.fields.push_back(field);
  }
  meaning.chosen = !meaning.fields.empty();
  if (const std::optional<Field> field = FieldNamed(name); field && !meaning.chosen) {
    meaning.fields = {*field};
    for (const auto& choice : choices_) meaning.outranked |= AreOneFact(choice.first, *field);
  }
  return meaning;
}

bool AreOneFact(Field a, Field b) {
  const auto is_outcome = [](Field field) { return std::ranges::count(kOutcomeFields, field) > 0; };
  return a == b || (is_outcome(a) && is_outcome(b));
}

std::string FactName(Field field) {
  std::string name;
  char before = 'A';
  for (char letter : NameOfField(field)) {
    if (letter != Lower(letter) && before == Lower(before)) name += '_';
    name += Lower(before = letter);
  }
  return name;
}

}  // namespace flagfall
