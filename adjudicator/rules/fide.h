// The FIDE Laws of Chess, carried over to each variant's own way of winning. A draw for want of a
// win needs the prover's proof; without one the player who flagged loses.
#pragma once

#include <optional>

#include "adjudicator/prover/analysis.h"
#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

// Article 9.6. These need no claim, so they come before whatever else has happened.
std::optional<Ruling> FideAutomaticDraw(const Incident& incident);

// For a game that is not over on the board; callers use Adjudicate().
Ruling RuleByFide(const Incident& incident, Analyst& prover);

}  // namespace flagfall
