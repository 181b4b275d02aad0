// How the daemon is set up.
#pragma once

#include <chrono>
#include <string>

#include "adjudicator/engine/encoding.h"
#include "adjudicator/rules/rule_book.h"

namespace flagfall {

using TimePoint = std::chrono::steady_clock::time_point;
inline constexpr TimePoint kNever = TimePoint::max();
inline TimePoint Now() { return std::chrono::steady_clock::now(); }

struct ServeOptions {
  Encoding encoding = Encoding::kBinary;
  RuleBook rules = RuleBook::kLichess;  // For requests that name none.
  bool shadow = false;                  // Compare each lichess ruling with fide's.
  int threads = 1;                      // In each lane.
  std::string log_path = {};            // Empty for no log.
  // How long after the end of input a search with more than the default budget may go on.
  std::chrono::milliseconds drain{3000};
};

}  // namespace flagfall
