// The file behind --checkpoint: a journal of an audit's work, findings included.
//
// Lines are only ever appended, and each holds findings together with the place that they lead up
// to. So whenever the audit is killed, the whole lines are a consistent state.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "adjudicator/base/descriptor.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

// Messages start with the path.
class Checkpoint {
 public:
  using StepVisitor = std::function<absl::Status(const v1::CheckpointStep&)>;

  explicit Checkpoint(std::string path) : path_(std::move(path)) {}

  // Starts the file, or takes over one that has the same head and visits its steps. Any other file
  // is refused and left alone.
  absl::Status Open(const v1::CheckpointHead& head, const StepVisitor& visit);
  absl::Status Append(const v1::CheckpointStep& step);
  absl::Status VisitSteps(const StepVisitor& visit);

 private:
  absl::Status AppendLine(const google::protobuf::Message& record);

  std::string path_;
  Descriptor file_;
  v1::CheckpointHead head_;
  uint64_t whole_bytes_ = 0;  // Up to the last line end that VisitSteps() saw.
};

}  // namespace flagfall
