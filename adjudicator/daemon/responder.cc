#include "adjudicator/daemon/responder.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "adjudicator/daemon/codec.h"
#include "adjudicator/daemon/convert.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/rules/adjudicate.h"
#include "adjudicator/version.h"

namespace flagfall {
namespace {

constexpr int kLogVersion = 1;

struct Allowance {
  uint64_t node_cap;
  std::optional<TimePoint> deadline;
  SearchSignals* signals;
  bool is_trial = false;  // The deadline is not the request's own.

  // For a Query or SearchLimits.
  template <typename Limits>
  void Restrict(Limits& limits) const {
    limits.max_nodes = std::min(limits.max_nodes, node_cap);
    limits.deadline = deadline;
    limits.stop = signals ? &signals->stop : nullptr;
  }
};

v1::ErrorCode ErrorCodeOf(const absl::Status& status) {
  if (absl::IsOutOfRange(status)) return v1::ERROR_CODE_TOO_LARGE;
  return absl::IsUnimplemented(status) ? v1::ERROR_CODE_UNSUPPORTED
                                       : v1::ERROR_CODE_INVALID_ARGUMENT;
}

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
  info.set_version(kVersion);
  for (Variant variant : kVariants) info.add_variants(VariantKey(variant));
  for (RuleBook book : kRuleBooks) info.add_rule_books(RuleBookKey(book));
  info.set_default_rules(ToProto(options.rules));
  info.set_shadow(options.shadow);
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
      : options_(options), outbox_(outbox) {}

  std::optional<Search> Answer(Frame frame, TimePoint received, Trial trial, Replies& replies) {
    if (Read(frame)) {
      const std::chrono::milliseconds patience(request_.deadline_ms());
      const TimePoint deadline = patience.count() != 0 ? received + patience : kNever;
      const TimePoint trial_end = Now() + trial.time;
      if (!Respond({trial.nodes, std::min(deadline, trial_end), nullptr, trial_end < deadline},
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
    if (!Respond(allowance, replies)) return false;
    Reply(search.received, replies);
    return true;
  }

 private:
  // Leaves an error as the response if there is no request to be had.
  bool Read(Frame frame) {
    if (frame.oversized) {
      RefuseFrame(frame.bytes, v1::ERROR_CODE_TOO_LARGE, "the request is larger than 1 MiB");
      return false;
    }
    const absl::Status status = Decode(options_.encoding, frame.bytes, request_);
    if (status.ok()) return true;
    IdFinder finder(options_.encoding);
    finder.Feed(frame.bytes);
    RefuseFrame(finder.Stub(),
                absl::IsOutOfRange(status) ? v1::ERROR_CODE_TOO_LARGE : v1::ERROR_CODE_MALFORMED,
                status.message());
    return false;
  }

  void RefuseFrame(std::string_view stub, v1::ErrorCode code, absl::string_view message) {
    if (!Decode(options_.encoding, stub, request_).ok()) request_.Clear();
    Refuse(code, message);
  }

  void Refuse(v1::ErrorCode code, absl::string_view message) {
    response_.Clear();
    response_.mutable_error()->set_code(code);
    response_.mutable_error()->set_message(std::string(message));
  }

  // False if the allowance, not the request, kept the search from its answer.
  bool Respond(const Allowance& allowance, const Replies& unsent) {
    response_.Clear();
    const absl::StatusOr<SearchEnd> end = Dispatch(allowance, unsent);
    if (!end.ok()) {
      Refuse(ErrorCodeOf(end.status()), end.status().message());
      return true;
    }
    if (*end == SearchEnd::kInterrupted) return !allowance.is_trial;
    return *end == SearchEnd::kComplete || budget_ <= allowance.node_cap;
  }

  absl::StatusOr<SearchEnd> Dispatch(const Allowance& allowance, const Replies& unsent) {
    if (request_.has_info()) {
      Statistics statistics = outbox_.statistics();
      for (const Tally& tally : unsent.tallies) statistics.Add(tally, Now());
      FillInfo(options_, statistics, *response_.mutable_info());
      return SearchEnd::kComplete;
    }
    if (request_.kind_case() == v1::Request::KIND_NOT_SET) {
      return absl::InvalidArgumentError("request: needs one of adjudicate, analyze and info");
    }
    const absl::StatusOr<GameState> game = ReadGame(request_.game(), history_);
    if (!game.ok()) return game.status();
    return request_.has_adjudicate() ? Rule(*game, allowance) : Analyze(*game, allowance);
  }

  absl::StatusOr<SearchEnd> Analyze(const GameState& game, const Allowance& allowance) {
    absl::StatusOr<Query> query = ReadQuery(request_);
    if (!query.ok()) return query.status();
    budget_ = query->max_nodes;
    allowance.Restrict(*query);
    const Analysis analysis = prover_.Analyze(game.position(), *query);
    ToProto(analysis, game.position(), query->winner, *response_.mutable_analysis());
    return SearchEndOf(analysis);
  }

  absl::StatusOr<SearchEnd> Rule(const GameState& game, const Allowance& allowance) {
    absl::StatusOr<Incident> incident = ReadIncident(request_, game);
    if (!incident.ok()) return incident.status();
    budget_ = incident->limits.max_nodes;
    allowance.Restrict(incident->limits);
    if (allowance.signals) incident->limits.moves_cleared = &allowance.signals->moves_cleared;
    const RuleBook book = FromProto(request_.adjudicate().rules()).value_or(options_.rules);
    const absl::StatusOr<Ruling> ruling = Adjudicate(book, *incident, prover_);
    if (!ruling.ok()) {
      return absl::Status(ruling.status().code(),
                          absl::StrCat("adjudicate.rules: ", ruling.status().message()));
    }
    v1::Ruling& out = *response_.mutable_ruling();
    ToProto(*ruling, game.position(), out);
    if (!options_.shadow || book != RuleBook::kLichess) return ruling->search_end;

    const absl::StatusOr<Ruling> shadow = Adjudicate(RuleBook::kFide, *incident, prover_);
    if (!shadow.ok()) return ruling->search_end;
    if (shadow->search_end == SearchEnd::kInterrupted) {
      out.set_shadow_cut_short(true);
    } else if (shadow->Result() != out.result()) {
      ToProto(*shadow, game.position(), *out.mutable_shadow());
    }
    return shadow->search_end;
  }

  void Reply(TimePoint received, Replies& replies) {
    response_.set_id(request_.id());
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
  Prover prover_;
  std::vector<Position> history_;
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
  return exchange_->Resume(search, {node_cap, std::nullopt, &signals}, replies);
}

}  // namespace flagfall
