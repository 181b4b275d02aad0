// The daemon: requests on stdin, responses on stdout.
#pragma once

#include <cstddef>

#include "absl/status/status.h"
#include "adjudicator/daemon/options.h"

namespace flagfall {

// For fitting the daemon into a memory limit: how many threads it starts, and the most that it
// holds besides their searches.
int ServeThreadCount(const ServeOptions& options);
size_t ServeBufferBytes(const ServeOptions& options);

// SIGHUP reopens the log. base/host.h says what stands in for the signals on Windows.
//
// Returns once all that was accepted is answered, after the end of input, SIGTERM or SIGINT, or
// with an error after framing that cannot be recovered. It takes over the process: its signals and
// its stdout. If nobody is left to answer, it ends the process without returning.
absl::Status Serve(const ServeOptions& options);

}  // namespace flagfall
