// Keeps a check within its time and memory, whatever the certificate holds.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "absl/status/status.h"

namespace flagfall::verifier {

struct Limits {
  // A step is about the work of making one move. The default is a minute or two.
  uint64_t max_steps = 500'000'000;
  // For the checker's own tables.
  uint64_t max_bytes = uint64_t{1} << 30;
  // Asked about once a millisecond, if set.
  std::function<bool()> interrupted = nullptr;
  // If set, it is asked for the tables' bytes, a megabyte at a time after the first.
  std::function<bool(size_t bytes)> take_memory = nullptr;
};

// Once the meter has run out it stays so, and the certificate is not accepted.
class Meter {
 public:
  explicit Meter(Limits limits) : limits_(std::move(limits)) {}

  // Returns whether the work may go on.
  bool Spend(uint64_t steps, uint64_t bytes = 0) {
    steps_ += steps;
    bytes_ += bytes;
    if (!status_.ok()) return false;
    if (steps_ > limits_.max_steps) {
      status_ = absl::ResourceExhaustedError("the check reached its limit of steps");
    } else if (bytes_ > limits_.max_bytes || (bytes_ > granted_ && !TakeMemory())) {
      status_ = absl::ResourceExhaustedError("the check reached its limit of memory");
    } else if (steps_ >= next_question_) {
      next_question_ = steps_ + kStepsBetweenQuestions;
      if (limits_.interrupted && limits_.interrupted()) {
        status_ = absl::CancelledError("the check was stopped");
      }
    }
    return status_.ok();
  }

  const absl::Status& status() const { return status_; }

 private:
  static constexpr uint64_t kStepsBetweenQuestions = 4096;
  static constexpr uint64_t kBytesPerGrant = 1 << 20;

  bool TakeMemory() {
    const uint64_t more = bytes_ - granted_ + kBytesPerGrant;
    granted_ += more;
    return !limits_.take_memory || limits_.take_memory(more);
  }

  const Limits limits_;
  uint64_t granted_ = kBytesPerGrant;
  uint64_t steps_ = 0;
  uint64_t bytes_ = 0;
  uint64_t next_question_ = 0;
  absl::Status status_;
};

}  // namespace flagfall::verifier
