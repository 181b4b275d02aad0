// A position or a game as a person pastes it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/board/position.h"
#include "adjudicator/formats/game_reader.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

struct PastedGame {
  v1::Game game;                  // With its moves in UCI.
  Position position;              // After those moves.
  std::vector<Position> history;  // From the first position to that one.
  // A PGN game as the audit reads it, unless more moves follow. It refers to the next three.
  std::optional<GameRecord> record;
  std::shared_ptr<const std::string> text;
  std::shared_ptr<const std::string> variant_key;
  std::shared_ptr<GameReader> reader;
  // What a PGN says about its end.
  std::optional<Color> loser = std::nullopt;
  bool resigned = false;
  bool more_games = false;  // Follow the one that was read.
};

// Reads any of these:
//   - a FEN, with spaces or underscores, or "startpos";
//   - a link to Lichess's board editor or analysis board;
//   - a PGN game or a bare list of moves, with any numbers, comments and result.
// `variant` applies unless the text names one. `more_moves` is another such list, played
// afterwards.
absl::StatusOr<PastedGame> ReadPasted(std::string_view text, Variant variant,
                                      std::string_view more_moves = "");

}  // namespace flagfall
