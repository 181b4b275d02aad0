// How each case of a check came out.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "adjudicator/check/referee.h"

namespace flagfall {

// In rising order of gravity.
enum class Grade : uint8_t { kPassed, kWarning, kDisagreement, kUnreadable };

struct Outcome {
  Grade grade = Grade::kPassed;
  int64_t line = 0;       // 0 where there is none.
  std::string name = {};  // With the line, it tells the cases of a file apart.
  std::string message = {};
  std::shared_ptr<const CheckEvidence> evidence = nullptr;
};

// Takes the cases of one file, in order.
using OutcomeSink = std::function<void(Outcome)>;

}  // namespace flagfall
