#include "adjudicator/audit/run/file_audit.h"

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "adjudicator/formats/block_reader.h"

namespace flagfall {
namespace {

// Puts steps that arrive in any order back in sequence.
class StepSequencer {
 public:
  StepSequencer(const std::function<absl::Status(FileStep&)>& take, size_t most_ahead)
      : take_(take), most_ahead_(most_ahead) {}

  // Waits if it is far ahead of a slow block, which bounds memory. False once no more is wanted.
  bool Put(uint64_t index, FileStep step) {
    std::unique_lock lock(mutex_);
    advanced_.wait(lock, [&] { return done_ || index - next_ <= most_ahead_; });
    waiting_.emplace(index, std::move(step));
    while (!done_ && waiting_.contains(next_)) {
      auto ready = waiting_.extract(next_++);
      status_ = take_(ready.mapped());
      done_ = ready.mapped().last || !status_.ok();
    }
    advanced_.notify_all();
    return !done_;
  }

  const absl::Status& status() const { return status_; }

 private:
  const std::function<absl::Status(FileStep&)>& take_;
  size_t most_ahead_;
  std::mutex mutex_;
  std::condition_variable advanced_;
  std::map<uint64_t, FileStep> waiting_;
  uint64_t next_ = 0;
  bool done_ = false;
  absl::Status status_;
};

// Prose or a settings file may hold a FEN here and there, which is no game.
bool HoldsMostlyOtherText(const Block& block, const ReadOptions& options) {
  constexpr int kSampledRecords = 200;
  if (block.first_is_oversized || block.format == GameFormat::kPgn) return false;
  const auto reader = GameReader::For(block, options);
  int records = 0;
  int others = 0;
  for (GameRecord record; records < kSampledRecords && !reader->Next(record).empty(); ++records) {
    others += !record.status.ok();
  }
  return 4 * others > 3 * records;
}

// The part of a block's text that stands for a range of its file. In compressed data that is an
// estimate, but the same on every run.
ByteRange InText(ByteRange range, const Block& block) {
  const uint64_t first = block.piece.file_begin;
  const uint64_t packed = block.piece.file_end - first;
  const auto offset = [&](uint64_t place) -> uint64_t {
    if (place <= first) return 0;
    if (place >= first + packed) return block.text.size();
    return ((place - first) * block.text.size() + packed - 1) / packed;
  };
  return {offset(range.begin), offset(range.end)};
}

}  // namespace

absl::Status AuditFile(const AuditInput& input, const Bookmark& start, const AuditPlan& plan,
                       std::span<Engine> engines,
                       const std::function<absl::Status(FileStep&)>& take) {
  constexpr size_t kStepsAheadPerThread = 16;
  BlockReader reader(input.path, start, plan.read);
  StepSequencer sequencer(take, kStepsAheadPerThread * engines.size());
  const auto work = [&](Engine& engine) {
    Block block;
    while (reader.Next(block)) {
      if (input.in_folder && start.text_done == 0 && block.index == 0 &&
          HoldsMostlyOtherText(block, plan.read)) {
        block.text = {};
        block.last = true;
        block.status = absl::FailedPreconditionError(
            "most of it cannot be read as games; name the file to see why, or move it out of the "
            "folder");
      }
      const uint64_t bytes_done = block.piece.file_end;
      FileStep step{AuditBlock(block, InText(input.range, block), plan, engine), block.end,
                    bytes_done, block.last || bytes_done >= input.range.end};
      if (!sequencer.Put(block.index, std::move(step))) reader.Stop();
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (Engine& engine : engines.subspan(1)) helpers.emplace_back(work, std::ref(engine));
    work(engines[0]);
  }
  return sequencer.status();
}

}  // namespace flagfall
