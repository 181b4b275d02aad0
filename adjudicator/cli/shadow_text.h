// What `flagfall shadow` shows a person.
#pragma once

#include <string>

#include "proto/flagfall/v1/shadow.pb.h"

namespace flagfall {

// The totals, a table by event and cause, then each game's first difference with its evidence.
std::string DescribeShadowReport(const v1::ShadowReport& report);

}  // namespace flagfall
