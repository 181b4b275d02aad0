// A position or a game as a person pastes it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/replay.h"

namespace flagfall {

// It refers to itself, so it stays where it is made.
struct PastedGame {
  GameRecord record;  // As the audit would read it.
  ReplayedGame game;
  bool names_variant = false;  // By a tag, a link or the form of its FEN.
  bool more_games = false;     // Follow the one that was read.

  std::string text;
  std::string fen;
  std::string variant;
  std::string moves;
  ReadOptions options;
  std::unique_ptr<GameReader> reader;
};

// Whom the record names as the one who lost or flagged, in the colours of the positions.
std::optional<Color> LoserOf(const PastedGame& pasted);

// Reads any of these:
//   - a FEN, with spaces or underscores, or "startpos";
//   - a link to a board editor or an analysis board;
//   - a game in PGN or JSON, or a bare list of moves with any numbers, comments and result.
// The options' variant applies unless the text names one. `more_moves` is another such list. It is
// played afterwards, so the record then says nothing of the game's end.
absl::StatusOr<std::unique_ptr<PastedGame>> ReadPasted(std::string_view text,
                                                       const ReadOptions& options = {},
                                                       std::string_view more_moves = "");

}  // namespace flagfall
