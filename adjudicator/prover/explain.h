// An analysis in words.
#pragma once

#include <string>

#include "adjudicator/prover/analysis.h"

namespace flagfall {

// A stable name for records and summaries, such as "blockade".
std::string ReasonKey(Reason reason);

// Why the verdict is what it is: a clause without capital or full stop, to follow "because".
std::string ExplainReason(const Analysis& analysis, Color winner);

}  // namespace flagfall
