// What an operator sets up around the real binary: shadow books, the log, metrics and signals.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>

#include "absl/strings/match.h"
#include "adjudicator/protocol/codec.h"
#include "tests/daemon/connection.h"
#include "tests/daemon/requests.h"

namespace flagfall {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsSupersetOf;

TEST(ServeShadow, ReportsAndLogsWhereFideDiffers) {
  const std::string path = testing::TempDir() + "/rulings.jsonl";
  std::ofstream(path) << R"({"flagfallLog":1,"torn by a crash)";
  Connection daemon(Encoding::kBinary, {"--shadow-rules", "fide", "--log", path});
  EXPECT_FALSE(daemon.Ask(FlagRequest("same")).ruling().has_shadow());
  const v1::Ruling differing = daemon.Ask(FlagRequest("differs", kWall)).ruling();
  EXPECT_EQ(differing.result(), "0-1");
  EXPECT_EQ(differing.shadow().result(), "1/2-1/2");
  const v1::Ruling hurried =
      daemon.Ask(Endless("due", R"("adjudicate":{"player":2},"maxNodes":1e15,"deadlineMs":5)"))
          .ruling();
  EXPECT_TRUE(hurried.shadow_cut_short());
  EXPECT_FALSE(hurried.cut_short());
  EXPECT_EQ(daemon.Ask(R"({"info":{}})").info().counts().shadow_differences(), 1);

  const std::vector<std::string> lines = LinesOf(path);
  ASSERT_EQ(lines.size(), 4);
  EXPECT_TRUE(absl::StartsWith(lines[2], R"({"flagfallLog":1,)"));
  v1::LogRecord record;
  ASSERT_EQ(Decode(Encoding::kJson, lines[2], record), absl::OkStatus());
  EXPECT_EQ(ToJson(record.request()), FlagRequest("differs", kWall));
  EXPECT_EQ(ToJson(record.ruling()), ToJson(differing));
}

TEST(ServeShadow, TakesAnyPairOfBooks) {
  Connection daemon(Encoding::kBinary, {"--rules", "lichess-exact", "--shadow-rules", "lichess"});
  const v1::Ruling ruling = daemon.Ask(FlagRequest("1", kWall)).ruling();
  EXPECT_EQ(ruling.result(), "1/2-1/2");
  EXPECT_EQ(ruling.shadow().result(), "0-1");
  EXPECT_EQ(ruling.shadow().rules(), v1::RULES_LICHESS);
}

TEST(ServeVerify, ADrawRestsOnAProofThatTheCheckerAccepted) {
  Connection daemon(Encoding::kBinary);
  const v1::Ruling ruling = daemon.Ask(FlagRequest("1", kWall)).ruling();
  EXPECT_EQ(ruling.result(), "1/2-1/2");
  EXPECT_TRUE(ruling.analysis().verified());
  const v1::Info info = daemon.Ask(R"({"info":{}})").info();
  EXPECT_TRUE(info.verify());
  EXPECT_EQ(info.counts().not_verified(), 0);
}

TEST(ServeVerify, CanBeTurnedOff) {
  Connection daemon(Encoding::kBinary, {"--no-verify"});
  const v1::Ruling ruling = daemon.Ask(FlagRequest("1", kWall)).ruling();
  EXPECT_EQ(ruling.result(), "1/2-1/2");
  EXPECT_FALSE(ruling.analysis().verified());
}

TEST(ServeLog, AHangupReopensItAndLosesNoRequest) {
  const std::string path = testing::TempDir() + "/rotated.jsonl";
  Connection daemon(Encoding::kBinary, {"--log", path, "--drain-ms", "0"});
  daemon.Send(EndlessAnalysis("pending"));
  daemon.Ask(R"({"game":{"id":"before"},"adjudicate":{}})");
  std::filesystem::rename(path, path + ".1");
  daemon.process().Signal(SIGHUP);
  daemon.Ask(R"({"game":{"id":"after"},"adjudicate":{}})");
  daemon.process().input().Reset();
  EXPECT_TRUE(daemon.ReceiveTheRest().contains("pending"));
  EXPECT_EQ(daemon.process().Wait(), 0);
  EXPECT_THAT(LinesOf(path + ".1"), ElementsAre(HasSubstr(R"("id":"before")")));
  EXPECT_THAT(LinesOf(path), ElementsAre(HasSubstr(R"("id":"after")")));
}

TEST(ServeLog, IfItCannotBeReopenedTheOldFileStaysInUse) {
  const std::string folder = testing::TempDir() + "/moved";
  std::filesystem::create_directory(folder);
  Connection daemon(Encoding::kBinary, {"--log", folder + "/log"});
  daemon.Ask(FlagRequest("1"));
  std::filesystem::rename(folder, folder + "-away");
  daemon.process().Signal(SIGHUP);
  daemon.Ask(FlagRequest("2"));
  EXPECT_EQ(daemon.Finish(), 0);
  EXPECT_EQ(LinesOf(folder + "-away/log").size(), 2);
}

TEST(ServeLog, WithoutOneAHangupChangesNothing) {
  Connection daemon(Encoding::kBinary);
  daemon.Ask(FlagRequest("1"));
  daemon.process().Signal(SIGHUP);
  EXPECT_EQ(daemon.Ask(FlagRequest("2")).id(), "2");
  EXPECT_EQ(daemon.Finish(), 0);
}

TEST(ServeLog, AFullPipeCostsNoRulingAndEachLineIsWrittenWholeOrCounted) {
  constexpr int kRequests = 100;
  const std::string path = testing::TempDir() + "/full.fifo";
  const std::string metrics = testing::TempDir() + "/full.prom";
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  const Descriptor reader(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  fcntl(reader.get(), F_SETPIPE_SZ, 4096);
  Connection daemon(Encoding::kBinary, {"--log", path, "--metrics", metrics});
  for (int i = 0; i < kRequests; ++i) {
    ASSERT_EQ(daemon.Ask(FlagRequest(std::string(1000, 'x'))).ruling().result(), "1-0");
  }
  EXPECT_EQ(daemon.Finish(), 0);

  std::string text(1 << 20, '\0');
  text.resize(std::max<ssize_t>(0, read(reader.get(), text.data(), text.size())));
  EXPECT_THAT(text, EndsWith("}\n"));
  const int64_t lost = kRequests - std::ranges::count(text, '\n');
  EXPECT_GT(lost, 0);
  EXPECT_THAT(LinesOf(metrics),
              Contains(absl::StrCat(R"(flagfall_log_failures_total{daemon="full"} )", lost)));
}

TEST(ServeLog, APipeWithoutAReaderCostsNoRuling) {
  const std::string path = testing::TempDir() + "/unread.fifo";
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  Connection daemon(Encoding::kBinary, {"--log", path});
  EXPECT_EQ(daemon.Ask(FlagRequest("1")).ruling().result(), "1-0");
  EXPECT_EQ(daemon.Finish(), 0);
}

TEST(ServeMetrics, AreThereFromTheStartAndCompleteAtTheEnd) {
  const std::string path = testing::TempDir() + "/flagfall.prom";
  // The second daemon replaces the file of the first.
  for (int run = 0; run < 2; ++run) {
    Connection daemon(Encoding::kBinary, {"--metrics", path, "--shadow-rules", "lichess-exact"});
    daemon.Ask(FlagRequest("1", kWall));
    EXPECT_THAT(LinesOf(path), Contains(R"(flagfall_errors_total{daemon="flagfall"} 0)"));
    daemon.Ask(R"({"analyze":{}})");
    EXPECT_EQ(daemon.Finish(), 0);
    EXPECT_THAT(
        LinesOf(path),
        IsSupersetOf(
            {R"(flagfall_requests_total{daemon="flagfall"} 2)",
             R"(flagfall_errors_total{daemon="flagfall"} 1)",
             R"(flagfall_rulings_total{daemon="flagfall",result="win"} 1)",
             R"(flagfall_shadow_differences_total{daemon="flagfall"} 1)",
             R"(flagfall_request_duration_seconds_bucket{daemon="flagfall",le="+Inf"} 2)"}));
  }
}

TEST(ServeLog, AFullDiskCostsNoRuling) {
  Connection daemon(Encoding::kBinary, {"--log", "/dev/full"});
  EXPECT_EQ(daemon.Ask(FlagRequest("1")).ruling().result(), "1-0");
  EXPECT_EQ(daemon.Ask(R"({"info":{}})").info().counts().log_failures(), 1);
}

TEST(ServeUsage, BadOptionsAreRefusedAtTheStart) {
  const std::vector<std::vector<std::string>> cases = {
      {"--log", testing::TempDir() + "/no/such/folder"},
      {"--log", "/dev/stdout"},
      {"--shadow-rules", "fide", "--rules", "fide"},
      {"--shadow"},
      {"--metrics", testing::TempDir() + "/no/such/folder"},
      {"--metrics", "-"},
      {"--metrics", testing::TempDir() + "/both", "--log", testing::TempDir() + "/both"},
  };
  for (const std::vector<std::string>& flags : cases) {
    Connection daemon(Encoding::kBinary, flags);
    EXPECT_FALSE(daemon.Receive());
    EXPECT_EQ(daemon.process().Wait(), 2);
  }
}

}  // namespace
}  // namespace flagfall
