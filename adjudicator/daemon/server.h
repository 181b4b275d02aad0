// The daemon: requests on stdin, responses on stdout.
#pragma once

#include "absl/status/status.h"
#include "adjudicator/daemon/options.h"

namespace flagfall {

// Returns once all that was accepted is answered, after the end of input, SIGTERM or SIGINT, or
// with an error after framing that cannot be recovered. It takes over the process: its signals and
// its stdout. If nobody is left to answer, it ends the process without returning.
absl::Status Serve(const ServeOptions& options);

}  // namespace flagfall
