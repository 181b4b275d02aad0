// Lichess's events, statuses and claims, with every "can this side still win?" put to the prover.
// A draw for want of a win needs a proof.
#pragma once

#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

Ruling RuleByLichessExact(const Incident& incident, Analyst& analyst);

}  // namespace flagfall
