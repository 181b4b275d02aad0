// The file behind --checkpoint: a journal of an audit's work, findings included.
//
// While it runs, lines are only appended, and each holds findings together with the place that they
// lead up to. So whenever the audit is killed, the whole lines are a consistent state.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "adjudicator/base/descriptor.h"
#include "adjudicator/base/output_guard.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

// Messages start with the path.
class Checkpoint {
 public:
  using StepVisitor = std::function<absl::Status(const v1::CheckpointStep&)>;

  explicit Checkpoint(PlannedOutput output) : output_(std::move(output)) {}

  // Starts the file, or takes over one with the same options and some of the same files. Their
  // steps get the numbers of `wanted`, and those of files that have changed are dropped. With
  // `default_effort`, one of release 0.1 may be at quick effort, which was the default then.
  absl::Status Open(const v1::CheckpointHead& wanted, bool default_effort);
  const v1::CheckpointHead& head() const { return head_; }

  absl::Status Append(const google::protobuf::Message& record);
  // Leaves out what earlier runs did of a file that they then failed to read, so that it is tried
  // again.
  absl::Status VisitSteps(const StepVisitor& visit);

 private:
  absl::Status Lock();
  absl::Status Adopt(v1::CheckpointHead wanted);

  const PlannedOutput output_;
  const std::string& path_ = output_.path;
  Descriptor file_;
  v1::CheckpointHead head_;
  std::map<uint32_t, int> last_failure_;  // The line, by file number.
  uint64_t whole_bytes_ = 0;              // Up to the last line end that VisitSteps() saw.
};

}  // namespace flagfall
