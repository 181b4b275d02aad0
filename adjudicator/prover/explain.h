// An analysis in words.
#pragma once

#include <string>

#include "adjudicator/prover/analysis.h"

namespace flagfall {

// Why the verdict is what it is: a clause without capital or full stop, to follow "because".
std::string ExplainReason(const Analysis& analysis, Color winner);

}  // namespace flagfall
