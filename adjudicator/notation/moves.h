// Moves in SAN and UCI, read and written.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/board/position.h"

namespace flagfall {

// The one legal move that `text` names, in any form that ReadMoveText() takes. In UCI, castling is
// king to rook or, from the usual squares, the king's two steps; a pawn that names no promotion
// becomes a queen.
std::optional<Move> FindMove(const Position& pos, std::string_view text);

// The same, with the reason when there is no such move.
absl::StatusOr<Move> ParseMove(const Position& pos, std::string_view text);

// A position, and moves played from it.
struct PlayedMoves {
  std::vector<Position> positions;  // The start, then the position after each move.
  std::vector<Move> moves = {};

  // Plays one more move, or says why it cannot be played.
  absl::Status Play(std::string_view text);

  // Stops at the first that cannot be played, whose index is then moves.size().
  template <typename Texts>
  absl::Status PlayAll(const Texts& texts) {
    for (const auto& text : texts) {
      if (absl::Status status = Play(text); !status.ok()) return status;
    }
    return absl::OkStatus();
  }
};

// A game as its caller spelt it, for the checker to read by itself.
struct GivenGame {
  std::string fen;
  std::vector<Move> moves = {};
};

// Castling is king to rook in Chess960 and wherever the men do not start on the usual squares.
std::string WriteUci(Variant variant, Move move);

// Ends in "#" whenever the move leaves a winner, as on Lichess.
std::string WriteSan(const Position& pos, Move move);

// Numbered: "41... Kh8 42. Ra8#".
std::string WriteSanLine(Position pos, std::span<const Move> line);

}  // namespace flagfall
