// What `info` and --metrics report: counts, and latencies in constant memory.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <span>

#include "adjudicator/daemon/steady_time.h"

namespace flagfall {

// Each bucket is at most a sixteenth as wide as its values are large.
class LatencyHistogram {
 public:
  void Add(std::chrono::nanoseconds latency);
  // The upper end of the bucket that holds the given fraction of the values; 0 if there are none.
  double PercentileMicros(double fraction) const;
  // How many values lie in the buckets that end at or below `limit`.
  uint64_t CountUpTo(std::chrono::nanoseconds limit) const;
  double TotalSeconds() const { return total_nanos_ / 1e9; }
  double MaxMicros() const { return max_nanos_ / 1e3; }
  uint64_t count() const { return count_; }

 private:
  static constexpr int kFractionBits = 4;

  static uint64_t UpperEnd(int bucket);

  std::array<uint64_t, 64 << kFractionBits> buckets_{};
  uint64_t count_ = 0;
  uint64_t max_nanos_ = 0;
  double total_nanos_ = 0;
};

enum class Counter : uint8_t {
  kRulings,
  kAnalyses,
  kErrors,
  kWins,
  kDraws,
  kPlayOn,
  kWinnable,
  kUnwinnable,
  kUndetermined,
  kCutShort,
  kShadowDifferences,
  kNotVerified,
  kLogFailures,  // The last.
};

// What one response adds to the statistics.
struct Tally {
  TimePoint received;
  uint32_t counters = 0;  // A bit for each.
  int rejected_proofs = 0;

  void Count(Counter counter) { counters |= 1U << static_cast<int>(counter); }
};

struct Statistics {
  TimePoint started = Now();
  LatencyHistogram latency;
  std::array<uint64_t, static_cast<int>(Counter::kLogFailures) + 1> counts{};

  uint64_t& operator[](Counter counter) { return counts[static_cast<int>(counter)]; }
  uint64_t operator[](Counter counter) const { return counts[static_cast<int>(counter)]; }
  void Add(const Tally& tally, TimePoint answered);
};

// Thread-safe.
class SharedStatistics {
 public:
  void Add(std::span<const Tally> tallies);
  void Add(Counter counter, uint64_t amount);
  Statistics Snapshot() const;

 private:
  mutable std::mutex mutex_;
  Statistics statistics_;
};

}  // namespace flagfall
