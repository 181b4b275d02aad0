#include "tests/daemon/exercise.h"

#include <array>
#include <utility>

#include "adjudicator/daemon/scheduling/responder.h"
#include "adjudicator/protocol/codec.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {
namespace {

enum SetupBits : uint8_t { kJsonBit = 1, kShadowBit = 2, kLogBit = 4, kReadSizeShift = 3 };

// Small, so that oversized frames are within the fuzzer's reach.
constexpr size_t kFuzzedFrameLimit = 400;

constexpr std::array kSampleRequests = {
    R"({"id":"a","game":{"variant":"horde","fen":"8/8/8/8/8/2Q5/8/k7 b - - 0 1"},"adjudicate":{}})",
    R"({"id":"b","game":{"fen":"7k/8/6K1/8/8/8/8/R7 w"},"analyze":{"winner":1,"moveLimit":9}})",
    R"({"game":{"moves":["e4","e7e5","Nf3"],"drawOfferBy":2},"adjudicate":{"event":4},"id":"c"})",
    R"({"id":"d","game":{"clock":{"whiteCentis":5,"elapsedCentis":9,"graceCentis":1}},"adjudicate":{"rules":"RULES_FIDE"},"maxNodes":"50"})",
    R"({"id":"e","game":{"variant":"crazyhouse","fen":"k7/8/8/8/8/8/8/K6Q~[Nq] w","moves":["N@c7"]},"adjudicate":{"event":5,"rules":2}})",
    R"({"id":"f","game":{"variant":"atomic","fen":"r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6","moves":["exd6","O-O"]},"analyze":{"winner":2,"effort":2}})",
    R"({"id":"g","game":{"variant":"threeCheck","fen":"4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1 +1+0"},"adjudicate":{"event":2,"player":2}})",
    R"({"id":"h","game":{"variant":"antichess","fen":"8/8/6b1/8/3P4/8/5B2/8 w"},"analyze":{"winner":1},"deadlineMs":60000})",
    R"({"id":"i","game":{"fen":"8/8/8/8/8/p7/2K5/k1N5 b"},"adjudicate":{"rules":3}})",
    R"({"id":"j","game":{"id":"x","fen":"7k/8/8/8/8/8/8/KB6 b"},"adjudicate":{"event":6,"rules":5,"effort":2}})",
    R"({"id":"\u00e9\"","info":{}})",
};

struct SplitStream {
  std::vector<std::pair<std::string, bool>> frames;
  absl::Status end;

  friend bool operator==(const SplitStream&, const SplitStream&) = default;
};

SplitStream SplitInReads(Encoding encoding, std::string_view stream, size_t read_size,
                         size_t limit) {
  SplitStream split;
  FrameSplitter splitter(
      encoding, [&](Frame frame) { split.frames.emplace_back(frame.bytes, frame.oversized); },
      limit);
  for (size_t at = 0; at < stream.size() && split.end.ok(); at += read_size) {
    split.end = splitter.Feed(stream.substr(at, read_size));
  }
  if (split.end.ok()) split.end = splitter.Finish();
  return split;
}

template <typename Message>
bool DecodeOnlyFrame(Encoding encoding, const std::string& stream, Message& message) {
  const SplitStream split = SplitInReads(encoding, stream, stream.size(), stream.size());
  return split.end.ok() && split.frames.size() == 1 &&
         Decode(encoding, split.frames[0].first, message).ok();
}

std::string CheckReplies(Encoding encoding, Frame frame, const Replies& replies) {
  v1::Response response;
  if (!DecodeOnlyFrame(encoding, replies.frames, response)) return "not exactly one response";
  if (response.kind_case() == v1::Response::KIND_NOT_SET) return "an empty response";
  v1::Request request;
  const bool is_readable = Decode(encoding, frame.bytes, request).ok();
  if (is_readable && request.id() != response.id()) return "another id";
  if ((frame.oversized || !is_readable) && !response.has_error()) return "a missing refusal";
  v1::LogRecord record;
  if (!replies.log_lines.empty() && !DecodeOnlyFrame(Encoding::kJson, replies.log_lines, record)) {
    return "an unreadable log line";
  }
  return "";
}

}  // namespace

std::string ExerciseDaemon(std::string_view input) {
  if (input.empty()) return "";
  const auto setup = static_cast<uint8_t>(input[0]);
  input.remove_prefix(1);
  ServeOptions options{.encoding = setup & kJsonBit ? Encoding::kJson : Encoding::kBinary};
  if (setup & kShadowBit) options.handler.shadow = RuleBook::kLichess;
  if (setup & kLogBit) options.log_path = "never opened";
  const SplitStream split = SplitInReads(options.encoding, input, input.size(), kFuzzedFrameLimit);
  if (split !=
      SplitInReads(options.encoding, input, 1 + (setup >> kReadSizeShift), kFuzzedFrameLimit)) {
    return "the frames depend on the size of the reads";
  }

  const SharedStatistics statistics;
  Responder responder(options, statistics);
  for (const auto& [bytes, oversized] : split.frames) {
    Replies replies;
    const Frame frame{bytes, oversized};
    if (const auto search =
            responder.Answer(frame, Now(), {100, std::chrono::seconds(1)}, replies)) {
      responder.GiveUp(*search, setup & kLogBit, replies);
    }
    std::string fault = CheckReplies(options.encoding, frame, replies);
    if (!fault.empty()) return fault;
  }
  return "";
}

std::vector<std::string> SampleInputs() {
  std::vector<std::string> inputs;
  for (const std::string json : kSampleRequests) {
    v1::Request request;
    if (!Decode(Encoding::kJson, json, request).ok()) std::abort();
    for (char setup = 0; setup < 1 << kReadSizeShift; ++setup) {
      const Encoding encoding = setup & kJsonBit ? Encoding::kJson : Encoding::kBinary;
      std::string& input = inputs.emplace_back(1, setup);
      AppendFrame(encoding, setup & kJsonBit ? json : request.SerializeAsString(), input);
    }
  }
  return inputs;
}

}  // namespace flagfall
