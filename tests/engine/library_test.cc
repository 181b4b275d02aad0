#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <memory>
#include <string>
#include <thread>

#include "adjudicator/capi/flagfall.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr char kFlagAtAWall[] =
    R"({"game":{"fen":"4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w"},"adjudicate":{}})";

auto NewEngine(const char* options) {
  return std::unique_ptr<flagfall_engine, decltype(&flagfall_free)>(flagfall_new(options),
                                                                    flagfall_free);
}

std::string CallJson(flagfall_engine* engine, const char* request) {
  const std::unique_ptr<char, decltype(&flagfall_release)> response(
      flagfall_call_json(engine, request), flagfall_release);
  return response ? response.get() : "null";
}

v1::Response CallBinary(flagfall_engine* engine, const std::string& request) {
  size_t size = 0;
  void* bytes = flagfall_call(engine, request.data(), request.size(), &size);
  v1::Response response;
  EXPECT_TRUE(response.ParseFromArray(bytes, size));
  flagfall_release(bytes);
  return response;
}

TEST(Library, RulesUnderTheBookOfItsOptions) {
  const std::string by_default = CallJson(NewEngine(nullptr).get(), kFlagAtAWall);
  EXPECT_THAT(by_default, HasSubstr(R"("result":"1/2-1/2")"));
  EXPECT_THAT(by_default, HasSubstr(R"("verified":true)"));
  EXPECT_THAT(CallJson(NewEngine(R"({"verify":false})").get(), kFlagAtAWall),
              Not(HasSubstr("verified")));
  EXPECT_THAT(CallJson(NewEngine(R"({"rules":"lichess"})").get(), kFlagAtAWall),
              HasSubstr(R"("result":"0-1")"));
  for (const char* options : {R"({"rules":"fide"})", R"({"rules":"RULES_LICHESS_EXACT"})",
                              R"({"shadowRules":"fide","memoryMb":8})"}) {
    EXPECT_THAT(CallJson(NewEngine(options).get(), kFlagAtAWall), HasSubstr("1/2-1/2")) << options;
  }
}

TEST(Library, SaysWhatIsWrongWithItsOptions) {
  EXPECT_EQ(NewEngine(R"({"rules":"ecf"})"), nullptr);
  EXPECT_THAT(flagfall_new_error(), HasSubstr("options.rules: "));
  EXPECT_EQ(NewEngine(R"({"speed":1})"), nullptr);
  EXPECT_THAT(flagfall_new_error(), HasSubstr("speed"));
}

TEST(Library, AnswersBadRequestsWithErrorsAndPrintsNothing) {
  const auto engine = NewEngine(nullptr);
  testing::internal::CaptureStderr();
  EXPECT_THAT(CallJson(engine.get(), R"({"id":"x","game":)"), HasSubstr(R"({"id":"x","error")"));
  EXPECT_THAT(CallJson(engine.get(), nullptr), HasSubstr("ERROR_CODE_MALFORMED"));
  EXPECT_THAT(CallJson(engine.get(), std::string(2 << 20, ' ').c_str()), HasSubstr("TOO_LARGE"));
  EXPECT_EQ(CallBinary(engine.get(), "\x0A\x01\xFF").error().code(), v1::ERROR_CODE_MALFORMED);
  EXPECT_EQ(CallJson(nullptr, kFlagAtAWall), "null");
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Library, SpeaksTheBinaryEncoding) {
  v1::Request request;
  request.set_id("7");
  request.mutable_adjudicate();
  const v1::Response response = CallBinary(NewEngine(nullptr).get(), request.SerializeAsString());
  EXPECT_EQ(response.id(), "7");
  EXPECT_EQ(response.ruling().result(), "0-1");
}

TEST(Library, CancelsOnlyTheCallInProgress) {
  const auto engine = NewEngine(nullptr);
  const auto analyze = [&](const std::string& nodes) {
    return CallJson(engine.get(),
                    (R"({"game":{"fen":"B2b4/8/8/4k2B/1p1p1p1p/1PpP1P1P/K1P5/RB4b1 b"},)"
                     R"("analyze":{"winner":"COLOR_WHITE"},"maxNodes":)" +
                     nodes + "}")
                        .c_str());
  };
  std::atomic<bool> answered = false;
  std::thread canceller([&] {
    while (!answered) flagfall_cancel(engine.get());
  });
  EXPECT_THAT(analyze("50000000"), HasSubstr(R"("cutShort":true)"));
  answered = true;
  canceller.join();
  flagfall_cancel(engine.get());
  EXPECT_THAT(analyze("5000"), Not(HasSubstr("cutShort")));
}

}  // namespace
}  // namespace flagfall
