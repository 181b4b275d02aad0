// The --effort that several subcommands take.
#pragma once

#include <string>
#include <vector>

#include "adjudicator/prover/analysis.h"

namespace flagfall {

inline const std::vector<std::string> kEffortChoices = {"material", "quick", "full"};
inline Effort ChosenEffort(const std::string& choice) {
  if (choice == "material") return Effort::kMaterial;
  return choice == "quick" ? Effort::kQuick : Effort::kFull;
}

}  // namespace flagfall
