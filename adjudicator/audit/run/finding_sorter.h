// Puts any number of findings in the order of a report, in little memory.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "adjudicator/audit/judge/records.h"
#include "adjudicator/base/descriptor.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

// A merge sort: whenever its buffer is full, that goes as a sorted run to a nameless file in the
// folder for temporary files.
class FindingSorter {
 public:
  using Visitor = std::function<absl::Status(const v1::Finding&)>;

  explicit FindingSorter(size_t buffer_bytes = 1 << 20) : buffer_bytes_(buffer_bytes) {}

  absl::Status Add(const v1::Finding& finding);
  uint64_t size() const { return size_; }

  // Stops at the first error. It may be called again, once all findings are in.
  absl::Status VisitInOrder(const Visitor& visit);

 private:
  struct Header {
    FindingPlace place;
    uint64_t size = 0;
  };
  struct Packed {
    FindingPlace place;
    std::string bytes;
  };
  struct Run {
    uint64_t next = 0;
    uint64_t end = 0;
    Header head = {};  // Of the finding at `next`.
  };

  absl::Status Spill();
  absl::Status ReadAt(uint64_t offset, void* bytes, size_t size) const;
  absl::Status MergeRuns(const std::function<absl::Status(const std::string&)>& visit) const;

  size_t buffer_bytes_;
  std::vector<Packed> buffer_;
  size_t buffered_bytes_ = 0;
  uint64_t size_ = 0;
  Descriptor file_;
  std::vector<Run> runs_;
};

}  // namespace flagfall
