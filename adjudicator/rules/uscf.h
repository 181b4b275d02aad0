// US Chess rule 14E: a flag is a draw against a bare king, and against king and bishop, king and
// knight, or king and two knights facing no pawn, unless those have a forced win.
#pragma once

#include "adjudicator/prover/analysis.h"
#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

// For standard rules, in a game that is not over on the board. Leaving counts as a flag, and
// resigning always loses. Draw offers and automatic endings are ruled as under FIDE.
Ruling RuleByUscf(const Incident& incident, Analyst& prover);

}  // namespace flagfall
