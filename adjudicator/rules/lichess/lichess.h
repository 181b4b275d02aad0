// The endings of lichess.org, its known mistakes included. It never searches.
#pragma once

#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

// For a game that is not over on the board; callers use Adjudicate().
Ruling RuleByLichess(const Incident& incident);

}  // namespace flagfall
