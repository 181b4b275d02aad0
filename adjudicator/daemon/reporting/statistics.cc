#include "adjudicator/daemon/reporting/statistics.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "adjudicator/rules/ruling.h"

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

Tally Tally::Of(const v1::Response& response, TimePoint received, int rejected_proofs) {
  using v1::Counts;
  Tally tally{.received = received, .rejected_proofs = rejected_proofs};
  const auto count = [&](int field) { tally.counts |= 1U << field; };
  count(Counts::kRequestsFieldNumber);
  if (response.has_error()) count(Counts::kErrorsFieldNumber);
  if (response.has_analysis()) count(Counts::kAnalysesFieldNumber);
  const v1::Ruling& ruling = response.ruling();
  if (response.has_ruling()) {
    const bool goes_on = ruling.status_id() == static_cast<int>(GameStatus::kStarted);
    count(Counts::kRulingsFieldNumber);
    count(ruling.winner() ? Counts::kWinsFieldNumber
          : goes_on       ? Counts::kPlayOnFieldNumber
                          : Counts::kDrawsFieldNumber);
    if (ruling.cut_short() || ruling.shadow_cut_short()) count(Counts::kCutShortFieldNumber);
    if (ruling.has_shadow()) count(Counts::kShadowDifferencesFieldNumber);
  }
  const v1::Analysis& analysis = response.has_ruling() ? ruling.analysis() : response.analysis();
  if (analysis.verdict() == v1::VERDICT_WINNABLE) count(Counts::kWinnableFieldNumber);
  if (analysis.verdict() == v1::VERDICT_UNWINNABLE) count(Counts::kUnwinnableFieldNumber);
  if (analysis.verdict() == v1::VERDICT_UNDETERMINED) count(Counts::kUndeterminedFieldNumber);
  if (analysis.cut_short()) count(Counts::kCutShortFieldNumber);
  return tally;
}

void Statistics::Add(const Tally& tally, TimePoint answered) {
  latency.Add(answered - tally.received);
  for (uint32_t bits = tally.counts; bits != 0; bits &= bits - 1) ++counts[std::countr_zero(bits)];
  counts[v1::Counts::kNotVerifiedFieldNumber] += tally.rejected_proofs;
}

void Statistics::AddTo(v1::Info& info) const {
  info.set_uptime_ms((Now() - started) / std::chrono::milliseconds(1));
  for (int i = 0; i < v1::Counts::descriptor()->field_count(); ++i) {
    const google::protobuf::FieldDescriptor* field = v1::Counts::descriptor()->field(i);
    v1::Counts::GetReflection()->SetUInt64(info.mutable_counts(), field,
                                           counts.at(field->number()));
  }
  v1::Latency& percentiles = *info.mutable_latency();
  percentiles.set_p50_micros(latency.PercentileMicros(0.5));
  percentiles.set_p90_micros(latency.PercentileMicros(0.9));
  percentiles.set_p99_micros(latency.PercentileMicros(0.99));
  percentiles.set_p999_micros(latency.PercentileMicros(0.999));
  percentiles.set_max_micros(latency.MaxMicros());
}

}  // namespace flagfall
