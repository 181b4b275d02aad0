#include "adjudicator/engine/engine.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "adjudicator/engine/codec.h"
#include "adjudicator/verifier/verifier.h"

namespace flagfall {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr char kPawnWall[] = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w";

v1::Request Asking(const std::string& fen, const std::string& question) {
  v1::Request request;
  EXPECT_TRUE(Decode(Encoding::kJson, question, request).ok()) << question;
  request.mutable_game()->set_fen(fen);
  return request;
}

TEST(Engine, GivesACertificateOnlyOnRequest) {
  Engine engine;
  const auto ask = [&](const char* question) {
    return engine.Respond(Asking(kPawnWall, question)).analysis();
  };
  EXPECT_FALSE(ask(R"({"analyze":{"winner":"COLOR_BLACK"}})").has_certificate());
  const v1::Analysis analysis = ask(R"({"analyze":{"winner":"COLOR_BLACK","certificate":true}})");
  EXPECT_EQ(analysis.certificate().winner(), v1::COLOR_BLACK);
  EXPECT_TRUE(verifier::Verify(analysis.certificate()).ok());
  EXPECT_FALSE(analysis.verified());
}

TEST(Engine, CertifiesBothSidesOfADeadPosition) {
  const v1::Ruling ruling =
      Engine({.rules = RuleBook::kFide, .verify = true})
          .Respond(Asking(kPawnWall, R"({"adjudicate":{"event":"EVENT_MOVE","certificate":true}})"))
          .ruling();
  EXPECT_NE(ruling.analysis().winner(), ruling.other_analysis().winner());
  for (const v1::Analysis& analysis : {ruling.analysis(), ruling.other_analysis()}) {
    EXPECT_TRUE(analysis.verified());
    EXPECT_EQ(analysis.certificate().winner(), analysis.winner());
  }
}

TEST(Engine, RulesNoDrawOnAProofThatCouldNotBeChecked) {
  MemoryPool nothing(0);
  Engine engine({.rules = RuleBook::kFide, .verify = true}, nothing);
  const v1::Request request = Asking("8/8/8/8/8/1k6/r7/K6R w", R"({"adjudicate":{"moveLimit":1}})");
  ASSERT_EQ(Engine({.rules = RuleBook::kFide}).Respond(request).ruling().result(), "1/2-1/2");
  v1::Response response;
  EXPECT_EQ(engine.Try(request, {}, response).rejected_proofs, 1);
  EXPECT_EQ(response.ruling().result(), "0-1");
  EXPECT_EQ(response.ruling().analysis().reason(), v1::REASON_NOT_VERIFIED);
}

TEST(Engine, SpellsOutAnOnlyMove) {
  const v1::Analysis analysis =
      Engine()
          .Respond(Asking("7k/8/8/8/8/8/6qP/7K w", R"({"analyze":{"winner":2,"shorten":true}})"))
          .analysis();
  EXPECT_THAT(analysis.explanation(), HasSubstr("the only move is Kxg2"));
  ASSERT_EQ(analysis.proof().lines_size(), 1);
  EXPECT_THAT(analysis.proof().lines(0).moves(), ElementsAre("h1g2"));
  EXPECT_TRUE(analysis.proof().all_lines());
}

TEST(Engine, ListsEveryLineOfASmallForcedTree) {
  const v1::Proof proof =
      Engine()
          .Respond(Asking("7k/8/8/8/8/8/6qP/5B1K w", R"({"analyze":{"winner":2,"shorten":true}})"))
          .analysis()
          .proof();
  EXPECT_EQ(proof.lines_size(), 2);
  EXPECT_TRUE(proof.all_lines());
}

TEST(Engine, LeavesShorteningToTheTryWithTheWholeBudget) {
  const v1::Request request = Asking("6k1/2p1n1pp/p7/1p1n4/3P4/1BP1q1P1/PP3RKP/8 b",
                                     R"({"analyze":{"winner":"COLOR_WHITE","shorten":true}})");
  Engine engine;
  v1::Response response;
  EXPECT_EQ(engine.Try(request, {.node_cap = 100'000}, response).end, SearchEnd::kOutOfNodes);
  EXPECT_EQ(engine.Try(request, {}, response).end, SearchEnd::kComplete);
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

}  // namespace
}  // namespace flagfall
