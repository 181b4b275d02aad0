#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <future>
#include <string>

#include "adjudicator/daemon/reporting/ruling_log.h"

namespace flagfall {
namespace {

// A disk whose writes do not return until it is told to recover.
struct HungDisk : LogFile {
  HungDisk() : LogFile("never opened") {}

  absl::Status Append(std::string_view& lines) override {
    recovered.wait();
    bytes_written += std::exchange(lines, {}).size();
    return absl::OkStatus();
  }
  uint64_t LinesLost() const {
    return statistics->Snapshot().counts[v1::Counts::kLogFailuresFieldNumber];
  }

  std::promise<void> recovery;
  std::shared_future<void> recovered = recovery.get_future().share();
  std::atomic<size_t> bytes_written = 0;
  std::shared_ptr<SharedStatistics> statistics = std::make_shared<SharedStatistics>();
};

std::unique_ptr<RulingLog> LogOn(const std::shared_ptr<HungDisk>& disk) {
  return std::make_unique<RulingLog>(disk, disk->statistics);
}

TEST(ServeHungDisk, LinesAreKeptUpToALimitAndTheRestAreCounted) {
  constexpr size_t kLineBytes = 1 << 10;
  constexpr size_t kLines = 2 * RulingLog::kMaxBacklogBytes / kLineBytes;
  const auto disk = std::make_shared<HungDisk>();
  auto log = LogOn(disk);
  for (size_t i = 0; i < kLines; ++i) log->Append(std::string(kLineBytes - 1, 'x') + '\n');
  EXPECT_GT(disk->LinesLost(), 0);
  disk->recovery.set_value();
  log.reset();
  EXPECT_GE(disk->bytes_written, RulingLog::kMaxBacklogBytes);
  EXPECT_EQ(disk->bytes_written / kLineBytes + disk->LinesLost(), kLines);
}

TEST(ServeHungDisk, DoesNotKeepTheDaemonFromEnding) {
  const auto disk = std::make_shared<HungDisk>();
  LogOn(disk)->Append("one\ntwo\n");
  EXPECT_EQ(disk->LinesLost(), 2);
  disk->recovery.set_value();
}

TEST(LogFile, FinishesALineThatAPipeTookInPartBeforeItBeginsAnother) {
  const std::string path = testing::TempDir() + "/partial.fifo";
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  LogFile file(path);
  ASSERT_EQ(file.Open(), absl::OkStatus());
  const Descriptor reader(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  const auto drain = [&] {
    std::string text(1 << 22, '\0');
    text.resize(std::max<ssize_t>(0, read(reader.get(), text.data(), text.size())));
    return text;
  };
  const std::string long_line = std::string(fcntl(reader.get(), F_GETPIPE_SZ) + 10, 'x') + '\n';
  const std::string both = long_line + "lost\n";
  std::string_view lines = both;
  EXPECT_FALSE(file.Append(lines).ok());
  EXPECT_EQ(lines, "lost\n");
  const std::string first_part = drain();
  lines = "next\n";
  EXPECT_EQ(file.Append(lines), absl::OkStatus());
  EXPECT_EQ(first_part + drain(), long_line + "next\n");
}

}  // namespace
}  // namespace flagfall
