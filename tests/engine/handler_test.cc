#include "adjudicator/protocol/handler.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <thread>

#include "absl/strings/ascii.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/verifier/verifier.h"

namespace flagfall {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr char kPawnWall[] = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w";

constexpr char kDrawnBySearch[] = "1k6/1P1p1p1p/BP6/1P6/8/8/3P1PKP/8 w";

v1::Request Asking(const std::string& fen, const std::string& question) {
  v1::Request request;
  EXPECT_TRUE(Decode(Encoding::kJson, question, request).ok()) << question;
  request.mutable_game()->set_fen(fen);
  return request;
}

TEST(Handler, GivesACertificateOnlyOnRequest) {
  RequestHandler handler;
  const auto ask = [&](const char* question) {
    return handler.Respond(Asking(kPawnWall, question)).analysis();
  };
  EXPECT_FALSE(ask(R"({"analyze":{"winner":"COLOR_BLACK"}})").has_certificate());
  const v1::Analysis analysis = ask(R"({"analyze":{"winner":"COLOR_BLACK","certificate":true}})");
  EXPECT_EQ(analysis.certificate().winner(), v1::COLOR_BLACK);
  EXPECT_TRUE(verifier::Verify(analysis.certificate()).ok());
  EXPECT_TRUE(analysis.verified());
}

TEST(Handler, CertifiesBothSidesOfADeadPosition) {
  const v1::Ruling ruling =
      RequestHandler()
          .Respond(Asking(kPawnWall, R"({"adjudicate":{"event":"EVENT_MOVE","certificate":true}})"))
          .ruling();
  EXPECT_NE(ruling.analysis().winner(), ruling.other_analysis().winner());
  for (const v1::Analysis& analysis : {ruling.analysis(), ruling.other_analysis()}) {
    EXPECT_TRUE(analysis.verified());
    EXPECT_EQ(analysis.certificate().winner(), analysis.winner());
  }
}

TEST(Handler, ByDefaultRulesExactlyAndHasEachProofChecked) {
  const v1::Ruling wall =
      RequestHandler().Respond(Asking(kPawnWall, R"({"adjudicate":{}})")).ruling();
  EXPECT_EQ(wall.result(), "1/2-1/2");
  EXPECT_EQ(wall.rules(), v1::RULES_LICHESS_EXACT);
  EXPECT_TRUE(wall.analysis().verified());
  const v1::Request horde =
      Asking("8/8/8/8/4N3/B7/8/k1B5 b", R"({"game":{"variant":"horde"},"adjudicate":{}})");
  EXPECT_EQ(RequestHandler().Respond(horde).ruling().result(), "1-0");
  const v1::Response unchecked =
      RequestHandler({.verify = false}).Respond(Asking(kPawnWall, R"({"adjudicate":{}})"));
  EXPECT_EQ(unchecked.ruling().result(), "1/2-1/2");
  EXPECT_FALSE(unchecked.ruling().analysis().verified());
}

TEST(Handler, WhoeverNamesOnlyAShadowBookRulesAsLichessDoes) {
  EXPECT_EQ(HandlerOptions::For({}, RuleBook::kLichessExact, true).rules, RuleBook::kLichess);
  EXPECT_EQ(HandlerOptions::For({}, RuleBook::kLichess, true).rules, RuleBook::kLichessExact);
}

TEST(Handler, FailsRatherThanRuleOtherwiseForWantOfMemory) {
  const v1::Request request = Asking(kDrawnBySearch, R"({"adjudicate":{}})");
  const std::string idle = ToJson(RequestHandler().Respond(request));
  ASSERT_THAT(idle, HasSubstr("1/2-1/2"));
  int failures = 0;
  for (const size_t megabytes : {0, 4, 16, 64}) {
    MemoryPool pool(megabytes << 20);
    const v1::Response response = RequestHandler({}, pool).Respond(request);
    failures += response.has_error();
    EXPECT_TRUE(response.error().code() == v1::ERROR_CODE_UNAVAILABLE || ToJson(response) == idle)
        << ToJson(response);
  }
  EXPECT_GT(failures, 0);
  EXPECT_LT(failures, 4);
}

TEST(Handler, WaitsForMemoryThatOthersHold) {
  const v1::Request request = Asking(kDrawnBySearch, R"({"adjudicate":{}})");
  MemoryPool pool(256 << 20);
  ASSERT_TRUE(pool.Take(pool.capacity()));
  v1::Response response;
  std::atomic<bool> answered = false;
  std::thread asker([&] {
    response = RequestHandler({}, pool).Respond(request);
    answered = true;
  });
  // A waiter's claim overdraws the pool for as long as it waits.
  for (int seen = 0; seen < 20 && !answered;
       std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    seen = pool.taken() > pool.capacity() ? seen + 1 : 0;
  }
  pool.Give(pool.capacity());
  asker.join();
  EXPECT_EQ(ToJson(response), ToJson(RequestHandler().Respond(request)));
}

TEST(Handler, AVariantThatIsNotCoveredIsUnsupported) {
  const v1::Response response =
      RequestHandler().Respond(Asking("", R"({"game":{"variant":"shogi"},"adjudicate":{}})"));
  EXPECT_EQ(response.error().code(), v1::ERROR_CODE_UNSUPPORTED);
}

TEST(Handler, EachReasonHasTheProtocolsNumber) {
  for (int number = v1::Reason_MIN + 1; number <= v1::Reason_MAX; ++number) {
    EXPECT_EQ("REASON_" + absl::AsciiStrToUpper(ReasonKey(static_cast<Reason>(number))),
              v1::Reason_Name(static_cast<v1::Reason>(number)));
  }
}

TEST(Handler, SpellsOutAnOnlyMove) {
  const v1::Analysis analysis =
      RequestHandler()
          .Respond(Asking("7k/8/8/8/8/8/6qP/7K w", R"({"analyze":{"winner":2,"shorten":true}})"))
          .analysis();
  EXPECT_THAT(analysis.explanation(), HasSubstr("the only move is Kxg2"));
  ASSERT_EQ(analysis.proof().lines_size(), 1);
  EXPECT_THAT(analysis.proof().lines(0).moves(), ElementsAre("h1g2"));
  EXPECT_TRUE(analysis.proof().all_lines());
}

TEST(Handler, ListsEveryLineOfASmallForcedTree) {
  const v1::Proof proof =
      RequestHandler()
          .Respond(Asking("7k/8/8/8/8/8/6qP/5B1K w", R"({"analyze":{"winner":2,"shorten":true}})"))
          .analysis()
          .proof();
  EXPECT_EQ(proof.lines_size(), 2);
  EXPECT_TRUE(proof.all_lines());
}

TEST(Handler, LeavesShorteningToTheTryWithTheWholeBudget) {
  const v1::Request request = Asking("6k1/2p1n1pp/p7/1p1n4/3P4/1BP1q1P1/PP3RKP/8 b",
                                     R"({"analyze":{"winner":"COLOR_WHITE","shorten":true}})");
  RequestHandler handler;
  v1::Response response;
  EXPECT_EQ(handler.Try(request, {.trial = {100'000}}, response).hindrance, Hindrance::kTrialEnded);
  EXPECT_EQ(handler.Try(request, {}, response).hindrance, Hindrance::kNone);
  EXPECT_LE(response.analysis().line_size(), 4);
}

TEST(Codec, NamesTheValuesThatAnEnumTakes) {
  v1::Request request;
  EXPECT_THAT(
      std::string(Decode(Encoding::kJson, R"({"analyze":{"winner":"red"}})", request).message()),
      HasSubstr(R"(analyze.winner: invalid value "red"; use one of COLOR_WHITE, COLOR_BLACK)"));
}

TEST(Codec, RefusesDeepListsEvenAfterASlipThatProtobufForgives) {
  const std::string lists(100'000, '[');
  v1::Request request;
  EXPECT_TRUE(absl::IsOutOfRange(Decode(Encoding::kJson, R"({"game":{"moves":)" + lists, request)));
  EXPECT_FALSE(Decode(Encoding::kJson, "{game:{moves:" + lists, request).ok());
  EXPECT_TRUE(Decode(Encoding::kJson, R"({"id":")" + lists + R"("})", request).ok());
}

TEST(Handler, TakesTheVariantNamesOfTheAudit) {
  for (const char* name : {"Atomic960", "Giveaway", "wild/fr", "Nocastle"}) {
    v1::Request request = Asking("", R"({"adjudicate":{}})");
    request.mutable_game()->set_variant(name);
    EXPECT_EQ(RequestHandler().Respond(request).ruling().result(), "0-1") << name;
  }
}

TEST(Engine, WithdrawsAProofThatIsNotAboutTheGameAsItWasGiven) {
  Engine engine;
  Inquiry inquiry(engine, ParseFen("7k/8/8/8/8/4p2p/6pP/6KR~/ w -", Variant::kCrazyhouse).value());
  inquiry.HoldTo([] { return GivenGame{"7k/8/8/8/8/4p2p/6pP/6KR~/ w K"}; });
  EXPECT_EQ(inquiry.Decide({kWhite}).reason(), Reason::kNotVerified);
}

}  // namespace
}  // namespace flagfall
