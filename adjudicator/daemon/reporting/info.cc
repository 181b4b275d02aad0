#include "adjudicator/daemon/reporting/info.h"

#include <chrono>

namespace flagfall {
namespace {

void CountVerdict(const v1::Analysis& analysis, Tally& tally) {
  if (analysis.verdict() == v1::VERDICT_WINNABLE) tally.Count(Counter::kWinnable);
  if (analysis.verdict() == v1::VERDICT_UNWINNABLE) tally.Count(Counter::kUnwinnable);
  if (analysis.verdict() == v1::VERDICT_UNDETERMINED) tally.Count(Counter::kUndetermined);
  if (analysis.cut_short()) tally.Count(Counter::kCutShort);
}

}  // namespace

Tally TallyOf(const v1::Response& response, TimePoint received) {
  Tally tally{received};
  if (response.has_error()) tally.Count(Counter::kErrors);
  if (response.has_analysis()) {
    tally.Count(Counter::kAnalyses);
    CountVerdict(response.analysis(), tally);
  }
  if (response.has_ruling()) {
    const v1::Ruling& ruling = response.ruling();
    const bool goes_on = ruling.status_id() == static_cast<int>(GameStatus::kStarted);
    tally.Count(Counter::kRulings);
    tally.Count(ruling.winner() ? Counter::kWins : goes_on ? Counter::kPlayOn : Counter::kDraws);
    if (ruling.has_analysis()) CountVerdict(ruling.analysis(), tally);
    if (ruling.cut_short() || ruling.shadow_cut_short()) tally.Count(Counter::kCutShort);
    if (ruling.has_shadow()) tally.Count(Counter::kShadowDifferences);
  }
  return tally;
}

void FillInfo(const ServeOptions& options, const Statistics& statistics, v1::Info& info) {
  info.set_threads(options.threads);
  info.set_uptime_ms((Now() - statistics.started) / std::chrono::milliseconds(1));

  v1::Counts& counts = *info.mutable_counts();
  counts.set_requests(statistics.latency.count());
  counts.set_rulings(statistics[Counter::kRulings]);
  counts.set_analyses(statistics[Counter::kAnalyses]);
  counts.set_errors(statistics[Counter::kErrors]);
  counts.set_wins(statistics[Counter::kWins]);
  counts.set_draws(statistics[Counter::kDraws]);
  counts.set_play_on(statistics[Counter::kPlayOn]);
  counts.set_winnable(statistics[Counter::kWinnable]);
  counts.set_unwinnable(statistics[Counter::kUnwinnable]);
  counts.set_undetermined(statistics[Counter::kUndetermined]);
  counts.set_cut_short(statistics[Counter::kCutShort]);
  counts.set_shadow_differences(statistics[Counter::kShadowDifferences]);
  counts.set_log_failures(statistics[Counter::kLogFailures]);
  counts.set_not_verified(statistics[Counter::kNotVerified]);

  v1::Latency& latency = *info.mutable_latency();
  latency.set_p50_micros(statistics.latency.PercentileMicros(0.5));
  latency.set_p90_micros(statistics.latency.PercentileMicros(0.9));
  latency.set_p99_micros(statistics.latency.PercentileMicros(0.99));
  latency.set_p999_micros(statistics.latency.PercentileMicros(0.999));
  latency.set_max_micros(statistics.latency.MaxMicros());
}

}  // namespace flagfall
