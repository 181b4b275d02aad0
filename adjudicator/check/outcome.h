// How each case of a check came out.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "adjudicator/check/referee.h"

namespace flagfall {

// In rising order of gravity.
enum class Grade : uint8_t { kPassed, kWarning, kDisagreement, kUnreadable };

struct Outcome {
  Grade grade = Grade::kPassed;
  int line = 0;           // 0 where there is none.
  std::string name = {};  // With the line, it tells the cases of a suite apart.
  std::string message = {};
  std::shared_ptr<const CheckEvidence> evidence = nullptr;
};

// The cases of one file, or of one comparison, in order.
struct Suite {
  std::string name;
  std::vector<Outcome> outcomes = {};
};

}  // namespace flagfall
