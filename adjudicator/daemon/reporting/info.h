// What responses add to the statistics, and the statistics as `info` reports them.
#pragma once

#include "adjudicator/daemon/options.h"
#include "adjudicator/daemon/reporting/statistics.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

Tally TallyOf(const v1::Response& response, TimePoint received);

// Adds to what the engine has filled in.
void FillInfo(const ServeOptions& options, const Statistics& statistics, v1::Info& info);

}  // namespace flagfall
