// The file behind --metrics, in Prometheus's text format.
#pragma once

#include <future>
#include <memory>

#include "absl/status/status.h"
#include "adjudicator/daemon/options.h"
#include "adjudicator/daemon/reporting/statistics.h"
#include "adjudicator/daemon/threads.h"

namespace flagfall {

// Replaces the file at once, so that a reader never sees half of it.
absl::Status WriteMetrics(const ServeOptions& options, const Statistics& statistics);

// Does that every second, and a last time when it is destroyed. A failure is reported on stderr.
class MetricsWriter {
 public:
  MetricsWriter(const ServeOptions& options, std::shared_ptr<const SharedStatistics> statistics);
  ~MetricsWriter() { closing_.set_value(); }

 private:
  std::promise<void> closing_;
  FileThread thread_;
};

}  // namespace flagfall
