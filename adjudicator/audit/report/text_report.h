// An audit as text for a terminal.
#pragma once

#include <string>

#include "adjudicator/audit/report/wording.h"

namespace flagfall {

std::string FindingAsText(const v1::Finding& finding);
std::string SummaryAsText(const v1::Summary& summary);

}  // namespace flagfall
