// Lichess's events, statuses and claims, with every "can this side still win?" put to the prover.
// Where the prover is undetermined, Lichess's own ruling stands.
#pragma once

#include "adjudicator/prover/analysis.h"
#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

Ruling RuleByLichessExact(const Incident& incident, Analyst& analyst);

}  // namespace flagfall
