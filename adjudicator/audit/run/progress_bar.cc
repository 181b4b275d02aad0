#include "adjudicator/audit/run/progress_bar.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "adjudicator/base/descriptor.h"
#include "adjudicator/base/process.h"
#include "adjudicator/wording/text.h"

namespace flagfall {
namespace {

std::string DurationText(double exact_seconds) {
  const auto seconds = static_cast<int64_t>(std::ceil(std::min(exact_seconds, 1e9)));
  if (seconds >= 3600) return absl::StrFormat("%dh %02dm", seconds / 3600, seconds / 60 % 60);
  if (seconds >= 60) return absl::StrFormat("%dm %02ds", seconds / 60, seconds % 60);
  return absl::StrCat(seconds, "s");
}

}  // namespace

std::string DescribeProgress(Progress start, Progress now, uint64_t total_bytes, double seconds) {
  constexpr size_t kCells = 20;
  std::string counts = absl::StrCat(Counted(now.games, "game"), "  ",
                                    WithCommas((now.games - start.games) / seconds), "/s");
  if (total_bytes == 0) return counts;
  const uint64_t done = std::min(now.bytes, total_bytes);
  const size_t full = done * kCells / total_bytes;
  if (done > start.bytes) {
    const double left = seconds * (total_bytes - done) / (done - start.bytes);
    absl::StrAppend(&counts, "  ", DurationText(left), " left");
  }
  return absl::StrCat("[", std::string(full, '#'), std::string(kCells - full, '.'), "] ",
                      done * 100 / total_bytes, "%  ", counts);
}

ProgressBar::ProgressBar(bool wanted, uint64_t total_bytes, Progress start)
    : enabled_(wanted && IsTerminal(kStandardError)), total_bytes_(total_bytes), start_(start) {}

void ProgressBar::Update(Progress now) {
  constexpr std::chrono::milliseconds kInterval(100);
  const auto time = std::chrono::steady_clock::now();
  if (!enabled_ || time - drawn_at_ < kInterval) return;
  const double seconds = std::chrono::duration<double>(time - started_at_).count();
  const std::string line = DescribeProgress(start_, now, total_bytes_, seconds);
  const int columns = TerminalColumns();
  std::fprintf(stderr, "\r%s\x1b[K", line.substr(0, (columns > 0 ? columns : 80) - 1).c_str());
  drawn_ = true;
  drawn_at_ = time;
}

void ProgressBar::Erase() {
  if (drawn_) std::fputs("\r\x1b[K", stderr);
  drawn_ = false;
}

}  // namespace flagfall
