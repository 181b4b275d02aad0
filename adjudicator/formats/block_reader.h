// Deals the games of one file out to any number of threads, in blocks.
//
//   Block block;  // One for each thread.
//   while (reader.Next(block)) { ...GameReader::For(block, options)... }
//
// There is no reader thread. Each caller takes the next piece, unpacks it while the others work,
// and then takes its turn to hand the game that straddles its end on to the next.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <string>

#include "adjudicator/formats/block_cutter.h"
#include "adjudicator/formats/containers/piece_reader.h"

namespace flagfall {

struct Block : CutBlock {
  Piece piece;
};

class BlockReader {
 public:
  // "-" is standard input. Any failure comes as the status of the last block.
  explicit BlockReader(const std::string& path, const Bookmark& start = {},
                       const ReadOptions& options = {});

  // False once the last block has been given out. Until then others may be waiting for the caller,
  // so it must keep calling or Stop().
  bool Next(Block& block);
  // No more blocks are given out.
  void Stop();

 private:
  std::mutex take_mutex_;
  PieceReader pieces_;
  uint64_t pieces_taken_ = 0;
  bool drained_ = false;

  std::mutex cut_mutex_;
  std::condition_variable turn_passed_;
  BlockCutter cutter_;
  uint64_t turn_ = 0;
  bool stopped_ = false;
};

}  // namespace flagfall
