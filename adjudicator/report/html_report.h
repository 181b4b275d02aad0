// An audit as one self-contained page: HtmlHead(), each finding, then HtmlTail().
//
// The findings are data, one line each, from which the script in page/report/ draws only the cards
// on view. Nobody's text is ever written as markup.
#pragma once

#include <string>

#include "adjudicator/report/finding.h"

namespace flagfall {

std::string HtmlHead();
std::string FindingAsHtml(const Finding& found);
std::string HtmlTail(const v1::Summary& summary);

}  // namespace flagfall
