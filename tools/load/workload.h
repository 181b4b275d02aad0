// The requests that the load tool sends, in the binary encoding.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace flagfall {

struct WorkloadOptions {
  // Position files, as `check` reads them. In each row the side's opponent has flagged.
  std::string positions;
  // `positions` is a PGN file instead, and each request reports a move of one of its games.
  bool after_moves = false;
  bool quick = false;  // The effort of those requests.
  std::string hard;    // If given, 1% of requests come from here.
  bool analyze_hard = false;
  bool malformed = false;  // 1% of requests.
  int64_t deadline_ms = 0;
};

class Workload {
 public:
  enum Kind : uint8_t {
    kOrdinary,
    kHard,
    kMalformed,
    kNameless,  // Malformed, with no id to be found in it.
  };

  absl::Status Load(const WorkloadOptions& options);

  // Appends a frame whose id is the number. The sequence is the same in every run.
  Kind AppendNext(uint64_t number, std::string& stream);

 private:
  const std::string& Pick(const std::vector<std::string>& bodies);

  // Requests without their id.
  std::vector<std::string> ordinary_;
  std::vector<std::string> hard_;
  std::vector<std::string> malformed_;
  std::mt19937_64 random_;
};

}  // namespace flagfall
