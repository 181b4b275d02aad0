#include "adjudicator/daemon/scheduling/responder.h"

#include <tuple>

#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/protocol/decode_request.h"

namespace flagfall {

std::optional<Search> Responder::Answer(Frame frame, TimePoint received, FirstTry first_try,
                                        Replies& replies) {
  Begin();
  if (DecodeRequest(options_.encoding, frame.bytes, *request_, *response_, frame.oversized) &&
      !Respond({.trial = {first_try.nodes, Now() + first_try.time}}, replies)) {
    const std::chrono::milliseconds patience(request_->deadline_ms());
    const TimePoint deadline = patience.count() != 0 ? received + patience : kEndOfTime;
    request_->DiscardUnknownFields();
    return Search{request_->SerializeAsString(), received, deadline, attempt_.budget};
  }
  Reply(received, replies);
  return std::nullopt;
}

bool Responder::Finish(const Search& search, const Allowance& allowance, bool may_be_cut_short,
                       Replies& replies) {
  Begin();
  std::ignore = request_->ParseFromString(search.request);  // Answer() serialised it.
  if (!Respond(allowance, replies)) return false;
  if (attempt_.hindrance == Hindrance::kInterrupted && !may_be_cut_short) {
    Refuse(absl::UnavailableError("the daemon is shutting down"), *response_);
  }
  Reply(search.received, replies);
  return true;
}

void Responder::Begin() {
  arena_.Reset();
  request_ = v1::Request::default_instance().New(&arena_);
  response_ = v1::Response::default_instance().New(&arena_);
  attempt_ = {};
}

bool Responder::Respond(const Allowance& allowance, const Replies& unsent) {
  attempt_ = handler_.Try(*request_, allowance, *response_);
  if (response_->has_info()) {
    Statistics statistics = statistics_.Snapshot();
    for (const Tally& tally : unsent.tallies) statistics.Add(tally, Now());
    statistics.AddTo(*response_->mutable_info());
    response_->mutable_info()->set_threads(options_.threads);
  }
  return attempt_.hindrance != Hindrance::kTrialEnded;
}

void Responder::Reply(TimePoint received, Replies& replies) {
  constexpr int kLogVersion = 1;
  Encode(options_.encoding, *response_, replies.frames);
  replies.tallies.push_back(Tally::Of(*response_, received, attempt_.rejected_proofs));
  if (options_.log_path.empty() || !response_->has_ruling()) return;
  v1::LogRecord& record = *v1::LogRecord::default_instance().New(&arena_);
  record.set_flagfall_log(kLogVersion);
  record.set_time(absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::Now(), absl::UTCTimeZone()));
  record.mutable_request()->Swap(request_);
  record.mutable_ruling()->Swap(response_->mutable_ruling());
  Encode(Encoding::kJson, record, replies.log_lines);
}

}  // namespace flagfall
