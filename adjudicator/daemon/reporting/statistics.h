// What `info` and --metrics report: counts, and latencies in constant memory.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <span>

#include "adjudicator/daemon/steady_time.h"
#include "proto/flagfall/v1/flagfall.pb.h"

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

// What one response adds to the statistics.
struct Tally {
  static Tally Of(const v1::Response& response, TimePoint received, int rejected_proofs);

  TimePoint received;
  uint32_t counts = 0;  // A bit for each field of v1::Counts, at its number.
  int rejected_proofs = 0;
};

struct Statistics {
  void Add(const Tally& tally, TimePoint answered);
  void AddTo(v1::Info& info) const;

  TimePoint started = Now();
  LatencyHistogram latency;
  std::array<uint64_t, 32> counts{};  // By the numbers of the fields of v1::Counts.
};

// Thread-safe.
class SharedStatistics {
 public:
  void Add(std::span<const Tally> tallies) {
    const TimePoint now = Now();
    const std::lock_guard lock(mutex_);
    for (const Tally& tally : tallies) statistics_.Add(tally, now);
  }
  void AddLogFailures(uint64_t lines) {
    const std::lock_guard lock(mutex_);
    statistics_.counts[v1::Counts::kLogFailuresFieldNumber] += lines;
  }
  Statistics Snapshot() const {
    const std::lock_guard lock(mutex_);
    return statistics_;
  }

 private:
  mutable std::mutex mutex_;
  Statistics statistics_;
};

}  // namespace flagfall
