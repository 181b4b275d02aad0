// Drives the real binary through pipes. Nothing is timed: where the daemon must not wait, the thing
// that it must not wait for never ends.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "adjudicator/engine/engine.h"
#include "adjudicator/protocol/analysis_message.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/version.h"
#include "tests/daemon/connection.h"
#include "tests/daemon/requests.h"
#include "tests/support/positions.h"

namespace flagfall {
namespace {

class Serve : public testing::TestWithParam<Encoding> {};
INSTANTIATE_TEST_SUITE_P(BothEncodings, Serve, testing::Values(Encoding::kBinary, Encoding::kJson));

TEST_P(Serve, RulesAnalyzesAndCounts) {
  Connection daemon(GetParam());
  const v1::Response drawn = daemon.Ask(
      R"({"id":"1","game":{"variant":"horde","fen":"8/8/8/8/8/2Q5/8/k7 b"},"adjudicate":{}})");
  EXPECT_EQ(drawn.id(), "1");
  EXPECT_EQ(drawn.ruling().result(), "1/2-1/2");
  EXPECT_EQ(drawn.ruling().status(), "outoftime");
  EXPECT_EQ(drawn.ruling().status_id(), 35);

  const v1::Response mate =
      daemon.Ask(R"({"game":{"moves":["f3","e7e5","g4"]},"analyze":{"winner":"COLOR_BLACK"}})");
  EXPECT_EQ(mate.analysis().verdict(), v1::VERDICT_WINNABLE);
  EXPECT_EQ(absl::StrJoin(mate.analysis().line(), " "), "d8h4");

  const v1::Response early = daemon.Ask(
      R"({"game":{"clock":{"whiteCentis":50,"elapsedCentis":60,"graceCentis":20}},"adjudicate":{}})");
  EXPECT_EQ(early.ruling().result(), "*");

  const v1::Info info = daemon.Ask(R"({"info":{}})").info();
  EXPECT_EQ(info.version(), kVersion);
  EXPECT_EQ(info.variants_size(), 10);
  EXPECT_EQ(info.rule_books_size(), kRuleBooks.size());
  EXPECT_EQ(ToJson(info.counts()), R"({"requests":"3","rulings":"2","analyses":"1",)"
                                   R"("draws":"1","playOn":"1","winnable":"1","unwinnable":"1"})");
  EXPECT_GT(info.latency().p50_micros(), 0);
  daemon.process().input().Reset();
  EXPECT_FALSE(daemon.Receive());
  EXPECT_EQ(daemon.process().Wait(), 0);
}

TEST_P(Serve, GivesItsProofAsData) {
  Connection daemon(GetParam(), {"--rules", "fide"});
  const v1::Analysis wall = daemon.Ask(FlagRequest("1", kWall)).ruling().analysis();
  EXPECT_EQ(wall.reason(), v1::REASON_BLOCKADE);
  EXPECT_EQ(wall.winner(), v1::COLOR_BLACK);
  EXPECT_EQ(absl::StrJoin(wall.proof().frozen(), " "), "a4 c4 e4 g4 a5 c5 e5 g5");
  EXPECT_EQ(wall.proof().white_region().king(0), "a1");
  const v1::Response bare = daemon.Ask(
      absl::StrCat("{", kRookUp, R"(,"analyze":{"winner":2,"effort":"EFFORT_MATERIAL"}})"));
  EXPECT_EQ(bare.analysis().proof().material_rule(), "bare_king");
}

TEST_P(Serve, NamesTheFieldAtFaultAndCarriesOn) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"("game":{"fen":"8/8 w"},"adjudicate":{})", "game.fen: "},
      {R"("game":{"fen":"7k/5Q2/6K1/8/8/8/8/8 "},"adjudicate":{})",
       "game.fen: the FEN does not say"},
      {R"("game":{"variant":"shogi"},"adjudicate":{})", "game.variant: "},
      {R"("game":{"moves":["e4","e4"]},"adjudicate":{})", "game.moves[1]: "},
      {R"("game":{"clock":{"elapsedCentis":-1}},"adjudicate":{})", "game.clock.elapsed_centis: "},
      {R"("game":{"drawOfferBy":7},"adjudicate":{})", "game.draw_offer_by: "},
      {R"("adjudicate":{"event":99})", "adjudicate.event: "},
      {R"("adjudicate":{"rules":-1})", "adjudicate.rules: "},
      {R"("game":{"variant":"atomic"},"adjudicate":{"rules":"RULES_USCF"})", "adjudicate.rules: "},
      {R"("analyze":{})", "analyze.winner: "},
      {R"("game":{})", "request: "},
  };
  Connection daemon(GetParam());
  for (const auto& [fields, start] : cases) {
    const v1::Response response = daemon.Ask(absl::StrCat(R"({"id":"x",)", fields, "}"));
    EXPECT_EQ(response.id(), "x");
    EXPECT_TRUE(absl::StartsWith(response.error().message(), start)) << ToJson(response);
  }
  std::string damaged;
  AppendFrame(GetParam(), GetParam() == Encoding::kJson ? "{\"id\":\"y\",\xFF" : "\n\1y\xFF",
              damaged);
  daemon.SendBytes(damaged);
  const v1::Response refusal = daemon.Receive().value();
  EXPECT_EQ(refusal.id(), "y");
  EXPECT_EQ(refusal.error().code(), v1::ERROR_CODE_MALFORMED);
  EXPECT_EQ(daemon.Ask(FlagRequest("z")).ruling().result(), "1-0");
}

TEST_P(Serve, TakesTenThousandHalfMovesAndNoMore) {
  std::string moves;
  for (int i = 0; i < 2500; ++i) moves += R"("Nf3","Nf6","Ng1","Ng8",)";
  moves.pop_back();
  Connection daemon(GetParam());
  const auto ask = [&](const char* more) {
    return daemon.Ask(absl::StrCat(R"({"game":{"moves":[)", moves, more, R"(]},"adjudicate":{}})"));
  };
  EXPECT_EQ(ask("").ruling().result(), "0-1");
  EXPECT_EQ(ask(R"(,"e4")").error().code(), v1::ERROR_CODE_TOO_LARGE);
}

TEST_P(Serve, SkipsAnOversizedFrameWithoutHoldingIt) {
  constexpr int kMebibytes = 64;
  Connection daemon(GetParam());
  daemon.Ask(FlagRequest("warm"));
  const int64_t before = daemon.process().PeakMemoryKilobytes();
  std::string head;
  if (GetParam() == Encoding::kBinary) AppendVarint((kMebibytes << 20) + 6, head);
  daemon.SendBytes(head + (GetParam() == Encoding::kJson ? R"({"id":"big",)" : "\n\3big"));
  const std::string mebibyte(1 << 20, 'x');
  for (int i = 0; i < kMebibytes; ++i) daemon.SendBytes(mebibyte);
  daemon.SendBytes("\n");
  const v1::Response refusal = daemon.Receive().value();
  EXPECT_EQ(refusal.id(), "big");
  EXPECT_EQ(refusal.error().code(), v1::ERROR_CODE_TOO_LARGE);
  EXPECT_EQ(daemon.Ask(FlagRequest("next")).ruling().result(), "1-0");
  EXPECT_LT(daemon.process().PeakMemoryKilobytes() - before, (kMebibytes << 10) / 2);
}

// Whether the process's output is full, and none of its threads has anything to do.
bool IsHeldUpByItsReader(ChildProcess& child) {
  const std::filesystem::path process = absl::StrCat("/proc/", child.pid());
  const std::string pipe = absl::StrCat("/proc/self/fd/", child.output().get());
  const Descriptor output(open(pipe.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC));
  pollfd room{output.get(), POLLOUT, 0};
  return poll(&room, 1, 0) == 0 &&
         std::ranges::all_of(
             std::filesystem::directory_iterator(process / "task"), [](const auto& task) {
               return absl::StrContains(LinesOf(task.path() / "stat").at(0), ") S ");
             });
}

TEST_P(Serve, AFloodMeetsBackPressureAndLosesNothing) {
  Connection daemon(GetParam(), {"--threads", "3"});
  pollfd room{daemon.process().input().get(), POLLOUT, 0};
  int sent = 0;
  while (true) {
    ASSERT_LT(sent, 50'000) << "the daemon reads on though its output is not read";
    if (poll(&room, 1, 1) > 0) {
      daemon.Send(FlagRequest(absl::StrCat(sent++)));
    } else if (IsHeldUpByItsReader(daemon.process()) && poll(&room, 1, 0) == 0) {
      break;
    }
  }
  daemon.process().input().Reset();
  EXPECT_EQ(daemon.ReceiveTheRest().size(), sent);
  EXPECT_EQ(daemon.process().Wait(), 0);
}

TEST(ServeJson, RefusesSlipsOfThePenAndDeepNesting) {
  Connection daemon(Encoding::kJson);
  const auto complaint = [&](const std::string& fields) {
    const v1::Response response = daemon.Ask(absl::StrCat("{", fields, R"(,"id":"x"})"));
    EXPECT_EQ(response.id(), "x");
    return response.error().message();
  };
  EXPECT_TRUE(absl::StrContains(complaint(R"("game":{"fenn":""})"), "fenn"));
  EXPECT_TRUE(absl::StrContains(complaint(R"("adjudicate":{"rules":"fide"})"), "RULES_FIDE"));
  const std::string deep = std::string(1000, '[') + std::string(1000, ']');
  EXPECT_EQ(complaint(R"("info":{},"game":{"moves":)" + deep + "}"),
            "the line nests more than 1000 deep");
  EXPECT_EQ(complaint(R"("info":{},"game":{"fen":"\")" + deep + R"("})"), "");
}

TEST(ServeFraming, ALostFrameEndsTheDaemonOnceTheRestIsAnswered) {
  for (const std::string& tail : {std::string("\x20short"), std::string(11, '\xFF')}) {
    Connection daemon(Encoding::kBinary);
    daemon.SendBytes(daemon.Framed(FlagRequest("1")) + tail);
    daemon.process().input().Reset();
    EXPECT_EQ(daemon.ReceiveTheRest().size(), 1);
    EXPECT_EQ(daemon.process().Wait(), 2);
  }
}

TEST(ServeSearches, HaveAPositionThatKeepsThemBusy) {
  Engine engine;
  EXPECT_EQ(Inquiry(engine, Fen(kEndlessFen)).Decide({.limits = {.max_nodes = 60'000}}).reason(),
            Reason::kOutOfNodes)
      << "the prover has learnt to decide kEndlessFen; the tests below need a harder position";
}

TEST(ServeSearches, RulingsOvertakeEndlessAnalysesWhichFailAtASignal) {
  Connection daemon(Encoding::kBinary, {"--threads", "1"});
  for (const char* id : {"a", "b", "c"}) daemon.Send(EndlessAnalysis(id));
  EXPECT_EQ(daemon.Ask(FlagRequest("cheap")).id(), "cheap");
  const v1::Response middling =
      daemon.Ask(Endless("middling", R"("analyze":{"winner":1},"maxNodes":5000)"));
  EXPECT_EQ(middling.analysis().reason(), v1::REASON_OUT_OF_NODES);

  daemon.Send(FlagRequest("last"));
  daemon.process().Signal(SIGTERM);
  auto responses = daemon.ReceiveTheRest();
  EXPECT_EQ(responses.size(), 4);
  EXPECT_EQ(responses["last"].ruling().result(), "1-0");
  for (const char* id : {"a", "b", "c"}) {
    EXPECT_EQ(responses[id].error().code(), v1::ERROR_CODE_UNAVAILABLE) << id;
  }
  EXPECT_EQ(daemon.process().Wait(), 0);
}

TEST(ServeSearches, RulingsWithinTheDefaultBudgetAreFinishedAfterASignal) {
#ifdef NDEBUG
  constexpr int kRequests = 12;
#else
  constexpr int kRequests = 2;  // Each takes a hundred times as long.
#endif
  Connection daemon(Encoding::kBinary, {"--threads", "1"});
  for (int i = 0; i < kRequests; ++i) {
    daemon.Send(
        FlagRequest(absl::StrCat(i), R"("game":{"fen":"1k6/1P1p1p1p/BP6/1P6/8/8/3P1PKP/8 w"})"));
  }
  ASSERT_TRUE(daemon.Receive());
  daemon.process().Signal(SIGTERM);
  const auto responses = daemon.ReceiveTheRest();
  EXPECT_EQ(responses.size(), kRequests - 1);
  for (const auto& [id, response] : responses)
    EXPECT_EQ(response.ruling().result(), "1/2-1/2") << id;
  EXPECT_EQ(daemon.process().Wait(), 0);
}

TEST(ServeSearches, TheCallersDeadlineCutsARulingShortEvenInTheQueue) {
  Connection daemon(Encoding::kBinary, {"--threads", "1", "--drain-ms", "0"});
  daemon.Send(EndlessAnalysis("ahead"));
  const v1::Ruling ruling =
      daemon
          .Ask(Endless("due", R"("adjudicate":{"rules":"RULES_FIDE","player":"COLOR_BLACK"},)"
                              R"("maxNodes":1e15,"deadlineMs":20)"))
          .ruling();
  EXPECT_EQ(ruling.result(), "1-0");
  EXPECT_TRUE(ruling.cut_short());
  EXPECT_EQ(ruling.analysis().verdict(), v1::VERDICT_UNDETERMINED);
  EXPECT_TRUE(absl::StrContains(ruling.explanation(), "cut short"));

  daemon.process().input().Reset();
  EXPECT_EQ(daemon.ReceiveTheRest()["ahead"].error().code(), v1::ERROR_CODE_UNAVAILABLE);
  EXPECT_EQ(daemon.process().Wait(), 0);
}

TEST(ServeSearches, DeadlinesThatRaceWithSearchesLeaveOneResponseEach) {
  Connection daemon(Encoding::kBinary, {"--threads", "3"});
  for (int i = 0; i < 150; ++i) {
    daemon.Send(Endless(absl::StrCat(i), absl::StrCat(R"("analyze":{"winner":1},"maxNodes":)",
                                                      1000 + 50 * i, R"(,"deadlineMs":)", 1 + i)));
  }
  daemon.process().input().Reset();
  EXPECT_EQ(daemon.ReceiveTheRest().size(), 150);
  EXPECT_EQ(daemon.process().Wait(), 0);
}

TEST(ServeSearches, DeadlinesThatFallDueTogetherAreAnsweredLoggedAndCountedOnce) {
  constexpr int kRequests = 150;
  const std::string path = testing::TempDir() + "/burst.jsonl";
  Connection daemon(Encoding::kBinary, {"--rules", "fide", "--log", path});
  for (int i = 0; i < kRequests; ++i) {
    daemon.Send(Endless(absl::StrCat(i), R"("adjudicate":{},"maxNodes":1e15,"deadlineMs":60)"));
  }
  std::set<std::string> cut_short;
  for (int i = 0; i < kRequests; ++i) {
    const v1::Response response = daemon.Receive().value();
    if (response.ruling().cut_short()) cut_short.insert(response.id());
  }
  EXPECT_EQ(cut_short.size(), kRequests);
  EXPECT_EQ(daemon.Ask(R"({"info":{}})").info().counts().cut_short(), kRequests);
  EXPECT_EQ(LinesOf(path).size(), kRequests);
}

TEST(ServeSearches, TheLanesGiveTheAnswerOfOneRunAndTheEndOfInputWaitsForIt) {
  constexpr uint64_t kNodes = 30'000;
  const std::vector<std::string> fens = {kEndlessFen, "2k5/3p4/8/8/8/8/8/2KB4 w",
                                         "7k/8/1p6/1Pp5/2Pp4/pB1Pp1p1/P1B1P1P1/3B2K1 b",
                                         "1b1k1b2/bKp1p1pB/1pP1P1P1/pP4P1/8/P7/8/8 b"};
  Connection daemon(Encoding::kBinary, {"--drain-ms", "0"});
  for (const std::string& fen : fens) {
    daemon.Send(absl::StrCat(R"({"id":")", fen, R"(","game":{"fen":")", fen,
                             R"("},"analyze":{"winner":1},"maxNodes":)", kNodes, "}"));
  }
  daemon.process().input().Reset();
  auto responses = daemon.ReceiveTheRest();
  Engine engine;
  for (const std::string& fen : fens) {
    v1::Analysis alone;
    ToProto(Inquiry(engine, Fen(fen)).Explain({.limits = {.max_nodes = kNodes}}, {}), alone);
    EXPECT_EQ(ToJson(responses[fen].analysis()), ToJson(alone));
  }
}

TEST(ServeLifetime, AClosedOutputEndsASearchingDaemon) {
  Connection daemon(Encoding::kBinary);
  daemon.Send(EndlessAnalysis("a"));
  daemon.Ask(FlagRequest("b"));
  daemon.process().output().Reset();
  EXPECT_EQ(daemon.process().Wait(), 0);
}

TEST(ServeLifetime, ADeadParentEndsTheDaemonThoughItsPipesStayOpen) {
  Connection daemon(Encoding::kBinary, {}, {"sh", "-c", R"(exec 3<&0; "$@" <&3 & wait)", "sh"});
  daemon.Ask(FlagRequest("a"));
  daemon.process().Signal(SIGKILL);
  EXPECT_FALSE(daemon.Receive());
}

}  // namespace
}  // namespace flagfall
