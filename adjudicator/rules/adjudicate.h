// The door to the rule books.
//
//   Prover prover;
//   absl::StatusOr<Ruling> ruling =
//       Adjudicate(RuleBook::kFide, {.game = GameState::At(pos), .event = Event::kFlag}, prover);
#pragma once

#include "absl/status/statusor.h"
#include "adjudicator/prover/analysis.h"
#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/rule_book.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

// Under every book an ending that is already on the board stands, and a flag that the clock does
// not bear out means "play on". The one error is kUnimplemented, for a variant that the book does
// not cover.
absl::StatusOr<Ruling> Adjudicate(RuleBook book, const Incident& incident, Analyst& analyst);

}  // namespace flagfall
