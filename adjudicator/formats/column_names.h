// What each column of a table, or key of an object, holds: by its usual name, or as --column says.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/formats/field_names.h"

namespace flagfall {

// A column of a row, or a member of an object.
struct Cell {
  bool Holds(FieldList wanted) const {
    return std::ranges::find_first_of(fields, wanted) != fields.end();
  }

  std::string_view name;
  std::string_view value;          // Its data() is never null.
  std::vector<Field> fields = {};  // None for a name that is not known.
  bool chosen = false;             // By the user, so no other column has a say.
  bool outranked = false;          // The user has named another column for this.
};

// The result, the winner and the like all say one thing.
bool HoldsSameFact(const Cell& cell, Field field);

class ColumnNames {
 public:
  // Each is "FACT=NAME".
  static absl::StatusOr<ColumnNames> Parse(std::span<const std::string> choices);

  Cell CellNamed(std::string_view name, std::string_view value = "") const;

 private:
  std::vector<std::pair<Field, std::string>> choices_;
};

}  // namespace flagfall
