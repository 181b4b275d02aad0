// Turns consecutive pieces of a file, which end anywhere, into blocks of whole games.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "adjudicator/formats/containers/piece_reader.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/text.h"

namespace flagfall {

// A place between two games from which a later run can go on.
struct Bookmark {
  uint64_t file_offset = 0;  // Where decompression can begin; 0 for most compressed files...
  uint64_t text_offset = 0;  // ...and how much text comes before that.
  uint64_t text_done = 0;    // How much text comes before the place itself.
  std::optional<GameFormat> format = std::nullopt;
};

// Where blocks end depends on the file alone. A thread reuses one for all that it reads.
struct Block {
  uint64_t index = 0;  // Counts from 0 in each run.
  GameFormat format = GameFormat::kPgn;
  std::string_view text;
  bool first_is_oversized = false;  // The first game is only a stub: see OversizedRecord().
  Bookmark end;
  bool last = false;
  absl::Status status;  // In the last block: why the file could not be read to its end.
  std::string warning;  // In the last block.

  Piece piece;        // The one that completed the block. It usually holds the text...
  std::string spill;  // ...and this does otherwise.
};

class BlockCutter {
 public:
  explicit BlockCutter(const Bookmark& start = {});

  // Takes the text of `block.piece`. Fills in the block and returns true if that completes a game,
  // or the file.
  bool Cut(Block& block);

 private:
  std::string_view NewText(Block& block);
  void Hold(std::string_view text, bool in_carry);

  Bookmark place_;      // The end of the last block.
  Bookmark restart_;    // The latest point at which decompression could begin.
  uint64_t text_seen_;  // Since the start of the file.
  std::optional<WideDecoder> decoder_;
  std::string carry_;    // The text since `place_`.
  size_t retry_at_ = 0;  // How long the carry must grow before it is searched again.
  bool oversized_ = false;
  uint64_t blocks_ = 0;
};

}  // namespace flagfall
