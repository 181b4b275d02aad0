// What each column of a table, or key of an object, holds: by its usual name, or as --column says.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/formats/game_fields.h"

namespace flagfall {

struct ColumnMeaning {
  std::vector<Field> fields = {};  // None for a name that is not known.
  bool chosen = false;             // By the user, so no other column has a say.
  bool outranked = false;          // The user has named another column for this.
};

class ColumnNames {
 public:
  // Each is "FACT=NAME".
  static absl::StatusOr<ColumnNames> Parse(std::span<const std::string> choices);

  ColumnMeaning MeaningOf(std::string_view name) const;

 private:
  std::vector<std::pair<Field, std::string>> choices_;
};

// The result, the winner and the like all say one thing.
bool AreOneFact(Field a, Field b);

// As --column spells it: "final_fen".
std::string FactName(Field field);

}  // namespace flagfall
