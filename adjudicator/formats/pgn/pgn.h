// Splits PGN into games, without reading their moves.
//
// A game begins at a tag that follows movetext, at a second Event tag, at a tag that is repeated
// after a blank line, or at a first move that follows a result. Blank lines are not needed, text
// between games or among tags is passed over, and a game that breaks off does not take the next one
// with it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace flagfall {

struct PgnTag {
  std::string_view name;
  std::string_view value;  // With its backslash escapes.
};

// All views are into the reader's text, so LineOf() in text.h gives their line numbers.
struct PgnGame {
  std::string_view text;  // From the first tag to the end of the movetext.
  std::vector<PgnTag> tags;
  std::string_view movetext;

  // Whatever the case of its name; empty if there is none.
  std::string_view Tag(std::string_view name) const;
};

class PgnReader {
 public:
  explicit PgnReader(std::string_view text) : text_(text) {}

  // False when no game is left.
  bool Next(PgnGame& game);
  // The first text so far that was passed over, though it could hold games.
  struct Unread {
    std::string_view text;
    std::string_view what;  // Empty if there is none.

    std::string Message() const;
  };
  const Unread& unread() const { return unread_; }

 private:
  void NotePassed(std::string_view text, std::string_view (*trace_in)(std::string_view));
  void ReadTags(PgnGame& game);
  // Moves to the start of the next game, and returns where this one's movetext ends.
  size_t PassMovetext();

  std::string_view text_;
  size_t at_ = 0;
  size_t game_end_ = 0;
  Unread unread_;
};

// Where the last game begins, or 0: the text before it holds whole games only.
size_t LastPgnGameStart(std::string_view text);

}  // namespace flagfall
