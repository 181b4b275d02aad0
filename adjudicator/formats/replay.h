// Plays a record's moves on the board.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "adjudicator/board/position.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/notation/moves.h"

namespace flagfall {

struct ReplayedGame {
  // The start, then the position after each half-move, as far as the record could be followed.
  // Empty if its variant or FEN is at fault.
  std::vector<Position> positions;
  // Those that lead to the last position, back to the start or to the last null move.
  std::vector<Move> moves;
  // Until April 2015 Lichess gave the horde to Black. Such a game is replayed with the colours
  // exchanged and the board turned over, so White in `positions` is Black in the record.
  bool colors_swapped = false;
  absl::Status status;
  std::string_view refused_move;  // Within the record's movetext, if a move is at fault.
};

// Where a game was lost by an illegal move, and that move is written last, it is left unplayed.
ReplayedGame Replay(const GameRecord& record);

struct FinalPosition {
  Position pos;
  bool colors_swapped = false;
  int plies = 0;  // How many were played to reach it.
};

// The last position of Replay(), several times sooner.
absl::StatusOr<FinalPosition> ReplayToEnd(const GameRecord& record);

// Whether the record's FEN, if it has one, sets the pieces up as for a new game.
bool StartsAsNewGame(const GameRecord& record);

// The record's FEN and its first `plies` moves. Nothing if it has no FEN, or is not played by the
// usual rules as it is written.
std::optional<GivenGame> GivenGameOf(const GameRecord& record, size_t plies);

// Whether it has a board, but neither a side to move nor a move.
bool LacksTurn(const GameRecord& record);

}  // namespace flagfall
