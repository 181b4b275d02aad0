// The --effort, --rules and --no-verify that several subcommands take.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "adjudicator/engine/engine.h"

namespace flagfall {

inline constexpr char kNoVerifyHelp[] = "Use proofs without the independent checker";

inline constexpr char kPieceLettersHelp[] =
    "The letters of king, queen, rook, bishop and knight: KDTLS for German moves";

inline const std::vector<std::string> kEffortChoices = {"material", "quick", "full"};
inline Effort ChosenEffort(const std::string& choice) {
  if (choice == "material") return Effort::kMaterial;
  return choice == "quick" ? Effort::kQuick : Effort::kFull;
}

// Nothing for a choice that is no book's key, as when none was made.
inline std::optional<RuleBook> ChosenBook(const std::string& choice) {
  const absl::StatusOr<RuleBook> book = ParseRuleBook(choice);
  return book.ok() ? std::optional(*book) : std::nullopt;
}

}  // namespace flagfall
