// Keeps a check within its time and memory, whatever the certificate holds.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace flagfall::verifier {

template <typename... Parts>
absl::Status Fault(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

// Once the meter has run out it stays so, and the certificate is not accepted.
class Meter {
 public:
  Meter(uint64_t steps, uint64_t bytes, std::function<bool()> interrupted = nullptr,
        std::function<bool(size_t)> take_memory = nullptr)
      : max_steps_(steps),
        max_bytes_(bytes),
        interrupted_(std::move(interrupted)),
        take_memory_(std::move(take_memory)) {}

  // Returns whether the work may go on.
  bool Spend(uint64_t steps, uint64_t bytes = 0) {
    steps_ += steps;
    bytes_ += bytes;
    if (!status_.ok()) return false;
    if (steps_ > max_steps_) {
      status_ = absl::ResourceExhaustedError("the check reached its limit of steps");
    } else if (bytes_ > max_bytes_ || (bytes_ > granted_ && !TakeMemory())) {
      status_ = absl::ResourceExhaustedError("the check reached its limit of memory");
    } else if (steps_ >= next_question_) {
      next_question_ = steps_ + kStepsBetweenQuestions;
      if (interrupted_ && interrupted_()) status_ = absl::CancelledError("the check was stopped");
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
    return !take_memory_ || take_memory_(more);
  }

  const uint64_t max_steps_;
  const uint64_t max_bytes_;
  const std::function<bool()> interrupted_;
  const std::function<bool(size_t)> take_memory_;
  uint64_t granted_ = kBytesPerGrant;
  uint64_t steps_ = 0;
  uint64_t bytes_ = 0;
  uint64_t next_question_ = 0;
  absl::Status status_;
};

}  // namespace flagfall::verifier
