#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "adjudicator/daemon/reporting/statistics.h"
#include "adjudicator/daemon/transport/framing.h"
#include "tests/daemon/exercise.h"
#include "tests/support/random_positions.h"

namespace flagfall {
namespace {

using std::string_literals::operator""s;
using Texts = std::vector<std::string>;

// A byte at a time, with a limit of 16. An oversized frame is marked "!", and an error "?".
Texts FramesOf(Encoding encoding, std::string_view stream) {
  Texts frames;
  FrameSplitter splitter(
      encoding,
      [&](Frame frame) {
        frames.push_back((frame.oversized ? "!" : "") + std::string(frame.bytes));
      },
      16);
  absl::Status status;
  for (size_t i = 0; i < stream.size() && status.ok(); ++i) {
    status = splitter.Feed(stream.substr(i, 1));
  }
  if (!status.ok() || !splitter.Finish().ok()) frames.emplace_back("?");
  return frames;
}

std::string StubOf(Encoding encoding, std::string_view request) {
  IdFinder finder(encoding);
  finder.Feed(request);
  return finder.Stub();
}

TEST(Framing, SplitsBinaryFrames) {
  const std::string sixteen(16, 'x');
  EXPECT_EQ(FramesOf(Encoding::kBinary, "\2hi\0\x81\0z"s), Texts({"hi", "", "z"}));
  EXPECT_EQ(FramesOf(Encoding::kBinary, "\x10" + sixteen), Texts({sixteen}));
  EXPECT_EQ(FramesOf(Encoding::kBinary, "\x13\n\1i" + sixteen + "\1z"), Texts({"!\n\1i", "z"}));
}

TEST(Framing, BinaryFramingCanBeLostForGood) {
  EXPECT_EQ(FramesOf(Encoding::kBinary, "\1z\5hi"), Texts({"z", "?"}));
  EXPECT_EQ(FramesOf(Encoding::kBinary, "\x80"), Texts({"?"}));
  EXPECT_EQ(FramesOf(Encoding::kBinary, "\x7F"), Texts({"!", "?"}));
  EXPECT_EQ(FramesOf(Encoding::kBinary, std::string(10, '\xFF') + "\1z"), Texts({"?"}));
}

TEST(Framing, SplitsLinesAsEditorsSaveThem) {
  EXPECT_EQ(FramesOf(Encoding::kJson, "\xEF\xBB\xBF{}\r\n\r\n \n[]"), Texts({"{}\r", "[]"}));
  EXPECT_EQ(FramesOf(Encoding::kJson, "{\"padding\":[1,2,3],\"id\":\"7\"}\n{}\n"),
            Texts({R"(!{"id":"7"})", "{}"}));
}

TEST(IdFinder, TakesOnlyTheOutermostId) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"({"game":{"id":"inner"}, "id" : "a\"b", nonsense)", R"(a\"b)"},
      {R"({"fen":"\"id\":\"no\"}","x":"id","id":"yes"})", "yes"},
      {R"({"id":42})", "42"},
      {R"({"id":"unfinished)", ""},
      {R"({"id":null})", ""},
      {R"({"id":")" + std::string(5000, 'x') + R"("})", ""},
  };
  for (const auto& [request, id] : cases) {
    EXPECT_EQ(StubOf(Encoding::kJson, request), R"({"id":")" + id + R"("})") << request;
  }
  EXPECT_EQ(StubOf(Encoding::kBinary, "\x12\3\n\1n\x30\x80\1\x0Dwxyz\n\1y\xFF"), "\n\1y");
  EXPECT_EQ(StubOf(Encoding::kBinary, "\n\5cut"), "");
}

TEST(LatencyHistogram, PercentilesAreAtMostASixteenthTooHigh) {
  LatencyHistogram histogram;
  EXPECT_EQ(histogram.PercentileMicros(0.5), 0);
  for (int micros = 1; micros <= 10'000; ++micros) histogram.Add(std::chrono::microseconds(micros));
  for (double fraction : {0.001, 0.5, 0.9, 0.99}) {
    EXPECT_GE(histogram.PercentileMicros(fraction), fraction * 10'000);
    EXPECT_LE(histogram.PercentileMicros(fraction), fraction * 10'625);
  }
  EXPECT_EQ(histogram.PercentileMicros(1), 10'000);
  EXPECT_LE(histogram.CountUpTo(std::chrono::milliseconds(5)), 5000);
  EXPECT_GE(histogram.CountUpTo(std::chrono::milliseconds(5)), 5000 * 15 / 16);
}

TEST(Info, CountsEachRejectedProof) {
  Statistics statistics;
  statistics.Add({.received = Now(), .rejected_proofs = 2}, Now());
  v1::Info info;
  statistics.AddTo(info);
  EXPECT_EQ(info.counts().not_verified(), 2);
}

TEST(Info, CountsEachKindOfResponseInItsOwnField) {
  const auto counts_after = [](std::string_view json) {
    v1::Response response;
    EXPECT_EQ(Decode(Encoding::kJson, json, response), absl::OkStatus());
    Statistics statistics;
    statistics.Add(Tally::Of(response, Now(), 0), Now());
    v1::Info info;
    statistics.AddTo(info);
    return info.counts().ShortDebugString();
  };
  EXPECT_EQ(counts_after(R"({"info":{}})"), "requests: 1");
  EXPECT_EQ(counts_after(R"({"error":{}})"), "requests: 1 errors: 1");
  EXPECT_EQ(counts_after(R"({"analysis":{"verdict":"VERDICT_UNDETERMINED","cutShort":true}})"),
            "requests: 1 analyses: 1 undetermined: 1 cut_short: 1");
  EXPECT_EQ(counts_after(R"({"ruling":{"statusId":20,"shadowCutShort":true}})"),
            "requests: 1 rulings: 1 play_on: 1 cut_short: 1");
  EXPECT_EQ(counts_after(R"({"ruling":{"analysis":{"verdict":"VERDICT_UNWINNABLE"}}})"),
            "requests: 1 rulings: 1 draws: 1 unwinnable: 1");
  EXPECT_EQ(counts_after(
                R"({"ruling":{"winner":1,"shadow":{},"analysis":{"verdict":"VERDICT_WINNABLE"}}})"),
            "requests: 1 rulings: 1 wins: 1 winnable: 1 shadow_differences: 1");
}

TEST(Responder, AnswersEachFrameOfADamagedStreamOnce) {
  const Texts samples = SampleInputs();
  Dice dice(1);
  for (int round = 0; round < 2000; ++round) {
    std::string input = dice.Pick(samples);
    for (int edits = dice.Below(4); edits > 0; --edits) {
      const int at = dice.Below(input.size());
      if (dice.OneIn(2)) {
        input[at] = dice.OneIn(2) ? static_cast<char>(dice.Bits()) : dice.Pick(input);
      } else {
        input.insert(at, input.substr(dice.Below(input.size()), dice.OneIn(2) ? 2 : 200));
      }
    }
    ASSERT_EQ(ExerciseDaemon(input), "") << testing::PrintToString(input);
  }
}

}  // namespace
}  // namespace flagfall
