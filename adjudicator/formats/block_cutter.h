// Turns consecutive pieces of a file, which end anywhere, into blocks of whole games.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/formats/text_piece.h"

namespace flagfall {

// A place between two games from which a later run can go on.
struct Bookmark {
  uint64_t file_offset = 0;  // Where decompression can begin; 0 for most compressed files...
  uint64_t text_offset = 0;  // ...and how much text comes before that.
  uint64_t text_done = 0;    // How much text comes before the place itself.
  std::optional<GameFormat> format = std::nullopt;
};

// Otherwise the file is cut again from its start, which finds a table's header and an archive's
// members, and the blocks before the bookmark are dropped.
inline bool CanResumeInPlace(const Bookmark& start) {
  return start.file_offset > 0 && start.format != GameFormat::kTable;
}

// Where blocks end depends on the file alone. A thread reuses one for all that it reads. Only the
// last has an error as its status, but any may have a warning.
struct CutBlock : GameText {
  uint64_t index = 0;  // Counts from 0 in each run.
  Bookmark end;
  bool last = false;

  std::string spill;  // Holds the text, unless the piece that completed the block does.
};

// Such a file is never passed over as holding none.
bool IsNamedAsGames(std::string_view path);

class BlockCutter {
 public:
  BlockCutter(const Bookmark& start, ReadOptions options);

  // Fills in the block and returns true if the piece completes a game, or the file.
  bool Cut(TextPiece& piece, CutBlock& block);

 private:
  // What is known of the file in hand, of which an archive has many.
  struct Member {
    std::optional<GameFormat> format = std::nullopt;
    Converter decoder = nullptr;
    std::string header = {};
    bool begun = false;
    bool has_earlier_text = false;
    bool has_moves = false;
    bool opens_array = false;
    bool refused = false;  // The rest of it is dropped.
  };

  std::string_view NewText(const TextPiece& piece, CutBlock& block);
  bool Recognize(std::string_view text, bool ends, absl::Status& status);
  void Hold(std::string_view text, bool in_carry);
  void ReportOnMember(const TextPiece& piece, CutBlock& block);
  bool DropWhatIsDone(CutBlock& block, uint64_t begin) const;

  const ReadOptions options_;
  Bookmark place_;        // The end of the last block.
  Bookmark restart_;      // The latest point at which decompression could begin.
  uint64_t text_seen_;    // Since the start of the file.
  uint64_t done_before_;  // By an earlier run.
  Member member_;
  std::string carry_;    // The text since `place_`.
  size_t retry_at_ = 0;  // How long the carry must grow before it is searched again.
  bool oversized_ = false;
  bool found_games_ = false;
  absl::Status member_fault_;  // The first, which is kept for the last block.
  uint64_t blocks_ = 0;
};

}  // namespace flagfall
