// Audits one file on several threads, and hands the results on in file order.
#pragma once

#include <functional>
#include <span>

#include "absl/status/status.h"
#include "adjudicator/audit/judge/block_audit.h"
#include "adjudicator/audit/run/inputs.h"
#include "adjudicator/formats/block_cutter.h"

namespace flagfall {

// A block's audit, and where in the file it ends.
struct FileStep {
  BlockAudit audit;
  Bookmark end;
  uint64_t bytes_done = 0;
  bool last = false;
};

// Goes from `start` to the end of the input's range, with a thread for each engine. `take` is
// called by one thread at a time, and an error from it ends the work and is returned.
absl::Status AuditFile(const AuditInput& input, const Bookmark& start, const AuditPlan& plan,
                       std::span<Engine> engines,
                       const std::function<absl::Status(FileStep&)>& take);

}  // namespace flagfall
