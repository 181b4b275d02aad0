#include "adjudicator/daemon/responder.h"

#include <algorithm>

#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "adjudicator/engine/codec.h"
#include "adjudicator/engine/decode_request.h"
#include "adjudicator/engine/engine.h"

namespace flagfall {
namespace {

constexpr int kLogVersion = 1;

void CountVerdict(const v1::Analysis& analysis, Tally& tally) {
  if (analysis.verdict() == v1::VERDICT_WINNABLE) tally.Count(Counter::kWinnable);
  if (analysis.verdict() == v1::VERDICT_UNWINNABLE) tally.Count(Counter::kUnwinnable);
  if (analysis.verdict() == v1::VERDICT_UNDETERMINED) tally.Count(Counter::kUndetermined);
  if (analysis.cut_short()) tally.Count(Counter::kCutShort);
}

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

void FillInfo(const ServeOptions& options, Statistics& statistics, v1::Info& info) {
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

  v1::Latency& latency = *info.mutable_latency();
  latency.set_p50_micros(statistics.latency.PercentileMicros(0.5));
  latency.set_p90_micros(statistics.latency.PercentileMicros(0.9));
  latency.set_p99_micros(statistics.latency.PercentileMicros(0.99));
  latency.set_p999_micros(statistics.latency.PercentileMicros(0.999));
  latency.set_max_micros(statistics.latency.MaxMicros());
}

}  // namespace

// The request in hand and the response in the making.
class Responder::Exchange {
 public:
  Exchange(const ServeOptions& options, const Outbox& outbox)
      : options_(options),
        outbox_(outbox),
        engine_({options.rules, options.shadow ? std::optional(RuleBook::kFide) : std::nullopt}) {}

  std::optional<Search> Answer(Frame frame, TimePoint received, Trial trial, Replies& replies) {
    if (Read(frame)) {
      const std::chrono::milliseconds patience(request_.deadline_ms());
      const TimePoint deadline = patience.count() != 0 ? received + patience : kNever;
      const TimePoint trial_end = Now() + trial.time;
      if (!Respond({trial.nodes, std::min(deadline, trial_end), nullptr}, trial_end < deadline,
                   replies)) {
        request_.DiscardUnknownFields();
        return Search{request_.SerializeAsString(), received, deadline, budget_};
      }
    }
    Reply(received, replies);
    return std::nullopt;
  }

  bool Resume(const Search& search, const Allowance& allowance, Replies& replies) {
    request_.ParseFromString(search.request);
    if (!Respond(allowance, false, replies)) return false;
    Reply(search.received, replies);
    return true;
  }

 private:
  // Leaves an error as the response if there is no request to be had.
  bool Read(Frame frame) {
    if (!frame.oversized) return DecodeRequest(options_.encoding, frame.bytes, request_, response_);
    RefuseOversized(options_.encoding, frame.bytes, response_);
    return false;
  }

  // False if the allowance, not the request, kept the search from its answer. In a trial the
  // deadline is not the request's own.
  bool Respond(const Allowance& allowance, bool is_trial, const Replies& unsent) {
    const Attempt attempt = engine_.Try(request_, allowance, response_);
    if (response_.has_info()) {
      Statistics statistics = outbox_.statistics();
      for (const Tally& tally : unsent.tallies) statistics.Add(tally, Now());
      FillInfo(options_, statistics, *response_.mutable_info());
    }
    budget_ = attempt.budget;
    if (attempt.end == SearchEnd::kInterrupted) return !is_trial;
    return attempt.end == SearchEnd::kComplete || budget_ <= allowance.node_cap;
  }

  void Reply(TimePoint received, Replies& replies) {
    Encode(options_.encoding, response_, replies.frames);
    replies.tallies.push_back(TallyOf(response_, received));
    if (!outbox_.HasLog() || !response_.has_ruling()) return;
    v1::LogRecord record;
    record.set_flagfall_log(kLogVersion);
    record.set_time(absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::Now(), absl::UTCTimeZone()));
    record.mutable_request()->Swap(&request_);
    record.mutable_ruling()->Swap(response_.mutable_ruling());
    Encode(Encoding::kJson, record, replies.log_lines);
  }

  const ServeOptions& options_;
  const Outbox& outbox_;
  Engine engine_;
  v1::Request request_;
  v1::Response response_;
  uint64_t budget_ = 0;  // The request's own, whatever the cap.
};

Responder::Responder(const ServeOptions& options, const Outbox& outbox)
    : exchange_(std::make_unique<Exchange>(options, outbox)) {}

Responder::~Responder() = default;

std::optional<Search> Responder::Answer(Frame frame, TimePoint received, Trial trial,
                                        Replies& replies) {
  return exchange_->Answer(frame, received, trial, replies);
}

bool Responder::Resume(const Search& search, uint64_t node_cap, SearchSignals& signals,
                       Replies& replies) {
  // Were the stop flag noticed late, no cap may turn this last word into "try again".
  if (signals.stop) node_cap = search.max_nodes;
  return exchange_->Resume(search, {node_cap, std::nullopt, &signals.stop, &signals.moves_cleared},
                           replies);
}

}  // namespace flagfall
