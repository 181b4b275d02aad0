#include "adjudicator/formats/column_names.h"

#include "adjudicator/base/status.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {

bool HoldsSameFact(const Cell& cell, Field field) {
  return std::ranges::count(kOutcomeFields, field) > 0 ? cell.Holds(kOutcomeFields)
                                                       : cell.Holds({field});
}

absl::StatusOr<ColumnNames> ColumnNames::Parse(std::span<const std::string> choices) {
  ColumnNames names;
  for (const std::string& choice : choices) {
    const size_t sign = choice.find('=');
    const std::optional<Field> field = FieldOfColumn(choice.substr(0, sign));
    if (!field || sign == std::string::npos) {
      return Invalid(Quoted(choice),
                     " is not FACT=NAME with a fact such as moves, pgn, start_fen, final_fen, "
                     "variant, result, winner, loser, color, white_result, black_result, ending, "
                     "white, black or nothing");
    }
    names.choices_.emplace_back(*field, Trim(choice.substr(sign + 1)));
  }
  return names;
}

Cell ColumnNames::CellNamed(std::string_view name, std::string_view value) const {
  Cell cell{name, value};
  for (const auto& [field, column] : choices_) {
    if (SameLetters(column, ToUtf8(name))) cell.fields.push_back(field);
  }
  cell.chosen = !cell.fields.empty();
  if (const std::optional<Field> field = FieldOfColumn(name); field && !cell.chosen) {
    cell.fields = {*field};
    for (const auto& choice : choices_) cell.outranked |= HoldsSameFact(cell, choice.first);
  }
  return cell;
}

}  // namespace flagfall
