// Outcomes as JUnit XML, which CI services display.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "adjudicator/check/outcome.h"

namespace flagfall {

// A disagreement is a failure, what cannot be read is an error, and a warning is a skipped case.
std::string WriteJunit(std::span<const Suite> suites,
                       const std::function<std::string(const CheckEvidence&)>& describe);

}  // namespace flagfall
