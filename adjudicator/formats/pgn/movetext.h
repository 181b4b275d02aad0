// The part of a PGN game after its tags.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace flagfall {

// The moves of the main line. Passes over numbers, comments, variations and annotation glyphs,
// and stops at the result.
class MainLineReader {
 public:
  explicit MainLineReader(std::string_view movetext) : text_(movetext) {}

  // The next move, as a view into the movetext; empty at the end, or when status() is not ok.
  std::string_view Next();
  const absl::Status& status() const { return status_; }

 private:
  std::string_view Refuse(const std::string& message);

  std::string_view text_;
  size_t at_ = 0;
  size_t depth_ = 0;  // Of variations.
  absl::Status status_;
};

// Or a fault, which may hide them.
bool HasMoves(std::string_view movetext);

// "--", "Z0" and their kin: the turn passes.
bool IsNullMove(std::string_view move);

// The move with letters for figurines, and hyphens for dashes.
std::string PlainMoveText(std::string_view move);

// The result or "*" with which `text` ends; empty if it ends otherwise.
std::string_view ResultMarker(std::string_view text);

// Whether the last brace in `text` opens a comment.
inline bool EndsInsideComment(std::string_view text) {
  return text.rfind('{') + 1 > text.rfind('}') + 1;
}

// What the comments after the last move say, without the braces around them all.
std::string_view ClosingComment(std::string_view movetext);

}  // namespace flagfall
