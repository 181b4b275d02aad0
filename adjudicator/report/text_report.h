// An audit as text for a terminal.
#pragma once

#include <string>

#include "adjudicator/report/finding.h"

namespace flagfall {

std::string FindingAsText(const Finding& found);
std::string SummaryAsText(const v1::Summary& summary);

}  // namespace flagfall
