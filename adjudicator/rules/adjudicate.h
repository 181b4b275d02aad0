// Rules on an incident by any of the rule books.
#pragma once

#include "absl/status/status.h"
#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/rule_book.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

// kUnimplemented, with the books that would do, if this one does not rule on the variant or event.
absl::Status CheckCovered(RuleBook book, Variant variant, Event event = Event::kFlag);

// The book must cover the incident. Under every book an ending that is already on the board stands,
// and a flag that the clock does not bear out means "play on".
Ruling Adjudicate(RuleBook book, const Incident& incident, Analyst& analyst);

}  // namespace flagfall
