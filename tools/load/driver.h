// Sends a workload to a daemon, and checks and times what comes back.
#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "adjudicator/base/posix/child_process.h"
#include "adjudicator/daemon/reporting/statistics.h"
#include "tools/load/workload.h"

namespace flagfall {

struct Pace {
  int64_t requests = 100'000;
  int64_t in_flight = 0;   // At most this many unanswered; 0 for as many as the pipe takes.
  int64_t per_second = 0;  // 0 for as fast as possible.
};

struct LoadResult {
  double seconds = 0;
  LatencyHistogram ordinary;
  LatencyHistogram hard;
  LatencyHistogram cut_short;  // These are among the two above as well.
  uint64_t refused = 0;
  int64_t early_kilobytes = 0;  // After a tenth of the responses.
  int64_t final_kilobytes = 0;
  int64_t peak_kilobytes = 0;
};

// An error unless each request got exactly one response, of the right kind, and the daemon then
// exited with status 0.
absl::StatusOr<LoadResult> Drive(ChildProcess& daemon, Workload& workload, const Pace& pace);

}  // namespace flagfall
