// One line on a terminal that shows how far a long audit has come.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace flagfall {

struct Progress {
  uint64_t bytes = 0;
  uint64_t games = 0;
};

// "[#####...............] 25%  1,200,000 games  800,000/s  4m 30s left". The rate counts from
// `start`, `seconds` ago. Without a total there is no bar and no time left.
std::string DescribeProgress(Progress start, Progress now, uint64_t total_bytes, double seconds);

// Draws on stderr, a few times a second, and only if that is a terminal.
class ProgressBar {
 public:
  ProgressBar(bool wanted, uint64_t total_bytes, Progress start);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { Erase(); }

  void Update(Progress now);
  // Makes way for other output until the next update.
  void Erase();

 private:
  bool enabled_;
  bool drawn_ = false;
  uint64_t total_bytes_;
  Progress start_;
  std::chrono::steady_clock::time_point started_at_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point drawn_at_ = started_at_;
};

}  // namespace flagfall
