// Puts any number of findings in the order of a report, in little memory.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "absl/status/status.h"
#include "adjudicator/base/descriptor.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

// Where a finding stands in a report: by its game, but games that were played on come last, the
// longest first.
struct FindingPlace {
  static FindingPlace Of(const v1::Finding& finding);

  friend auto operator<=>(const FindingPlace&, const FindingPlace&) = default;

  uint32_t rank = 0;
  uint32_t file_number = 0;
  double game = 0;
};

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
  // What is left of a run in the file.
  struct Run {
    uint64_t next;
    uint64_t size;  // Of the finding at `next`.
    uint64_t end;
  };

  absl::Status Spill();

  size_t buffer_bytes_;
  std::multimap<FindingPlace, std::string> buffer_;
  size_t buffered_bytes_ = 0;
  uint64_t size_ = 0;
  Descriptor file_;
  uint64_t file_bytes_ = 0;
  std::multimap<FindingPlace, Run> runs_;  // By their first findings.
};

}  // namespace flagfall
