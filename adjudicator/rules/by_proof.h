// The rulings that rest on the prover's verdict, with their wording and their evidence.
#pragma once

#include <string>

#include "adjudicator/prover/analysis.h"
#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

// The player loses, unless it is proved that the opponent cannot win.
Ruling ForfeitUnlessProven(const Incident& incident, Analyst& analyst);

// A draw if it is proved that neither side can ever win, and else `otherwise`.
Ruling DeadPositionOr(Ruling otherwise, const Incident& incident, Analyst& analyst);

// As over the board: a draw by agreement, by a claim or by a dead position, and else "play on".
Ruling RuleOnMoveOrOffer(const Incident& incident, Analyst& analyst);

// A clause to follow "because". Both analyses hold a proof.
std::string WhyDead(const Analysis& white, const Analysis& black);

}  // namespace flagfall
