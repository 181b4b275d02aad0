// Backward labels as an oracle: they come from un-moves and share no reasoning with the prover.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/forced/tablebase.h"

namespace flagfall {

// From a name such as "KQvKR". A White without a king is the horde.
absl::StatusOr<MaterialClass> ParseMaterialClass(std::string_view name, int files = 8,
                                                 int ranks = 8);

// The longest win in the class, in the winner's moves.
int LongestWin(const MaterialClass& material, Tablebase& tablebase);

struct ComparisonPlan {
  size_t stride = 1;  // Of the class's numbers, take one in this many.
  // Ask about each mirror image of a position, and not about one picked at random.
  bool every_image = false;
  uint64_t max_nodes = 0;
};

struct Comparison {
  int64_t winnable = 0;
  int64_t unwinnable = 0;
  std::vector<std::string> open;           // The FENs that the prover left undetermined.
  std::vector<std::string> disagreements;  // Another verdict, or a line shorter than the shortest.
};

// `tablebase` labels for Helping(winner).
Comparison CompareWithProver(const MaterialClass& material, Color winner, Tablebase& tablebase,
                             const ComparisonPlan& plan);

}  // namespace flagfall
