#include "adjudicator/daemon/reporting/statistics.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace flagfall {

// A bucket's number is a small floating-point number: a shift, then the leading bits.
void LatencyHistogram::Add(std::chrono::nanoseconds latency) {
  const uint64_t nanos = std::max<int64_t>(0, latency.count());
  const int shift = std::max(0, static_cast<int>(std::bit_width(nanos)) - kFractionBits - 1);
  ++buckets_[(shift << kFractionBits) + (nanos >> shift)];
  ++count_;
  total_nanos_ += nanos;
  max_nanos_ = std::max(max_nanos_, nanos);
}

uint64_t LatencyHistogram::UpperEnd(int bucket) {
  const int shift = std::max(0, (bucket >> kFractionBits) - 1);
  const uint64_t leading_bits = bucket - (shift << kFractionBits);
  return ((leading_bits + 1) << shift) - 1;
}

uint64_t LatencyHistogram::CountUpTo(std::chrono::nanoseconds limit) const {
  uint64_t count = 0;
  for (int bucket = 0; std::cmp_less_equal(UpperEnd(bucket), limit.count()); ++bucket) {
    count += buckets_[bucket];
  }
  return count;
}

double LatencyHistogram::PercentileMicros(double fraction) const {
  const auto rank = static_cast<uint64_t>(std::ceil(fraction * count_));
  uint64_t seen = 0;
  for (int bucket = 0; bucket < std::ssize(buckets_); ++bucket) {
    seen += buckets_[bucket];
    if (seen >= rank) return std::min(UpperEnd(bucket), max_nanos_) / 1e3;
  }
  return MaxMicros();
}

void Statistics::Add(const Tally& tally, TimePoint answered) {
  latency.Add(answered - tally.received);
  for (uint32_t bits = tally.counters; bits != 0; bits &= bits - 1) {
    ++counts[std::countr_zero(bits)];
  }
  (*this)[Counter::kNotVerified] += tally.rejected_proofs;
}

void SharedStatistics::Add(std::span<const Tally> tallies) {
  const TimePoint now = Now();
  const std::lock_guard lock(mutex_);
  for (const Tally& tally : tallies) statistics_.Add(tally, now);
}

void SharedStatistics::Add(Counter counter, uint64_t amount) {
  const std::lock_guard lock(mutex_);
  statistics_[counter] += amount;
}

Statistics SharedStatistics::Snapshot() const {
  const std::lock_guard lock(mutex_);
  return statistics_;
}

}  // namespace flagfall
