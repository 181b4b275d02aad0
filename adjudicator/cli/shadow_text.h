// What `flagfall shadow` shows a person.
#pragma once

#include <string>

#include "proto/flagfall/v1/shadow.pb.h"

namespace flagfall {

// The totals, a table by event and cause, then each game's first difference with its evidence.
// Without its games, which follow one by one.
std::string DescribeShadowReport(const v1::ShadowReport& report, size_t games);
std::string DescribeShadowGame(const v1::ShadowGame& game);

}  // namespace flagfall
