// Evidence in words and diagrams, the same in every front end.
#pragma once

#include <string>

#include "adjudicator/engine/evidence.h"

namespace flagfall {

// What stands over the winning line or the forced lines.
std::string TitleOfLines(const Evidence& evidence);
// Those lines, indented. Empty if there are none.
std::string DescribeLines(const Evidence& evidence);
// The board, with the blockade if there is one.
std::string DrawEvidence(const Evidence& evidence);

// Whether the side can still win, with the winning line, the forced moves or the blockade.
std::string DescribeEvidence(const Evidence& evidence);

}  // namespace flagfall
