#include "adjudicator/formats/block_reader.h"

#include <optional>

namespace flagfall {

BlockReader::BlockReader(const std::string& path, const Bookmark& start, const ReadOptions& options)
    : pieces_(path, CanResumeInPlace(start) ? start.file_offset : 0), cutter_(start, options) {}

bool BlockReader::Next(Block& block) {
  Piece& piece = block.piece;
  while (true) {
    // An unfinished piece has kept the turn.
    std::optional<uint64_t> ticket;
    if (!piece.unfinished()) {
      const std::lock_guard lock(take_mutex_);
      if (drained_) return false;
      pieces_.Take(piece);
      drained_ = piece.last;
      ticket = pieces_taken_++;
    }
    piece.Unpack();

    std::unique_lock lock(cut_mutex_);
    turn_passed_.wait(lock, [&] { return stopped_ || !ticket || turn_ == *ticket; });
    if (stopped_) {
      piece.Abandon();
      return false;
    }
    const bool complete = cutter_.Cut(block.piece, block);
    stopped_ = complete && block.last;
    if (stopped_) piece.Abandon();
    if (!piece.unfinished()) {
      ++turn_;
      turn_passed_.notify_all();
    }
    if (complete) return true;
  }
}

void BlockReader::Stop() {
  const std::lock_guard lock(cut_mutex_);
  stopped_ = true;
  turn_passed_.notify_all();
}

}  // namespace flagfall
