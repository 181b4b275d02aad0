#include "adjudicator/daemon/scheduling/responder.h"

#include <google/protobuf/arena.h>

#include <array>
#include <tuple>

#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "adjudicator/daemon/reporting/info.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/protocol/decode_request.h"

namespace flagfall {
namespace {

constexpr int kLogVersion = 1;

}  // namespace

// The request in hand and the response in the making.
class Responder::Exchange {
 public:
  Exchange(const ServeOptions& options, const Outbox& outbox)
      : options_(options), outbox_(outbox), handler_(options.handler) {}

  std::optional<Search> Answer(Frame frame, TimePoint received, FirstTry first_try,
                               Replies& replies) {
    if (Read(frame)) {
      const std::chrono::milliseconds patience(request_->deadline_ms());
      const TimePoint deadline = patience.count() != 0 ? received + patience : kEndOfTime;
      if (!Respond({.trial = {first_try.nodes, Now() + first_try.time}}, replies)) {
        request_->DiscardUnknownFields();
        return Search{request_->SerializeAsString(), received, deadline, attempt_.budget};
      }
    }
    Reply(received, replies);
    return std::nullopt;
  }

  bool Resume(const Search& search, const Allowance& allowance, bool may_be_cut_short,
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

 private:
  // An arena spares each request a dozen calls of malloc() and free().
  void Begin() {
    arena_.Reset();
    request_ = v1::Request::default_instance().New(&arena_);
    response_ = v1::Response::default_instance().New(&arena_);
    attempt_ = {};
  }

  // Leaves an error as the response if there is no request to be had.
  bool Read(Frame frame) {
    Begin();
    if (!frame.oversized)
      return DecodeRequest(options_.encoding, frame.bytes, *request_, *response_);
    RefuseOversized(options_.encoding, frame.bytes, *response_);
    return false;
  }

  // False if the trial ended before the search did.
  bool Respond(const Allowance& allowance, const Replies& unsent) {
    attempt_ = handler_.Try(*request_, allowance, *response_);
    if (response_->has_info()) {
      Statistics statistics = outbox_.statistics();
      for (const Tally& tally : unsent.tallies) statistics.Add(tally, Now());
      FillInfo(options_, statistics, *response_->mutable_info());
    }
    return attempt_.hindrance != Hindrance::kTrialEnded;
  }

  void Reply(TimePoint received, Replies& replies) {
    Encode(options_.encoding, *response_, replies.frames);
    Tally& tally = replies.tallies.emplace_back(TallyOf(*response_, received));
    tally.rejected_proofs = attempt_.rejected_proofs;
    if (options_.log_path.empty() || !response_->has_ruling()) return;
    v1::LogRecord& record = *v1::LogRecord::default_instance().New(&arena_);
    record.set_flagfall_log(kLogVersion);
    record.set_time(absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::Now(), absl::UTCTimeZone()));
    record.mutable_request()->Swap(request_);
    record.mutable_ruling()->Swap(response_->mutable_ruling());
    Encode(Encoding::kJson, record, replies.log_lines);
  }

  const ServeOptions& options_;
  const Outbox& outbox_;
  RequestHandler handler_;
  alignas(8) std::array<char, 8 << 10> first_block_;
  google::protobuf::Arena arena_{first_block_.data(), first_block_.size()};
  v1::Request* request_ = nullptr;  // Both are in the arena.
  v1::Response* response_ = nullptr;
  Attempt attempt_;
};

Responder::Responder(const ServeOptions& options, const Outbox& outbox)
    : exchange_(std::make_unique<Exchange>(options, outbox)) {}

Responder::~Responder() = default;

std::optional<Search> Responder::Answer(Frame frame, TimePoint received, FirstTry first_try,
                                        Replies& replies) {
  return exchange_->Answer(frame, received, first_try, replies);
}

bool Responder::Resume(const Search& search, uint64_t node_cap, const std::atomic<bool>& stop,
                       Replies& replies) {
  return exchange_->Resume(search, {.trial = {node_cap}, .stop = &stop}, false, replies);
}

void Responder::GiveUp(const Search& search, bool by_deadline, Replies& replies) {
  const std::atomic<bool> stopped = true;
  exchange_->Resume(search, {.stop = &stopped}, by_deadline, replies);
}

}  // namespace flagfall
