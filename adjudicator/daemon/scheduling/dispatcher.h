// Answers whatever is cheap, which is nearly everything, and passes the rest to the search lanes.
//
// The thread that reads the input does the work itself, which spares a lone request the wait for
// another thread to wake. Only under a flood does it hand batches to helpers; and when they are all
// busy it works rather than reads, which is the back-pressure.
#pragma once

#include "absl/status/status.h"
#include "adjudicator/base/host.h"
#include "adjudicator/daemon/options.h"
#include "adjudicator/daemon/scheduling/search_lanes.h"
#include "adjudicator/daemon/transport/outbox.h"

namespace flagfall {

// Reads to the end of the input, which starts the time that `options` leave to long searches.
// Returns once every request is answered or passed on.
absl::Status DispatchRequests(const ServeOptions& options, Host& host, Outbox& outbox,
                              SearchLanes& lanes);

}  // namespace flagfall
