// Moves in SAN and UCI, read and written.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "adjudicator/board/position.h"

namespace flagfall {

// The one legal move that `text` names, in any form that ReadMoveText() takes. In UCI, castling is
// king to rook or, from the usual squares, the king's two steps.
std::optional<Move> FindMove(const Position& pos, std::string_view text);

// The same, with the reason when there is no such move.
absl::StatusOr<Move> ParseMove(const Position& pos, std::string_view text);

// Castling is king to rook in Chess960 and wherever the men do not start on the usual squares.
std::string WriteUci(Variant variant, Move move);

// Ends in "#" whenever the move leaves a winner, as on Lichess.
std::string WriteSan(const Position& pos, Move move);

// Numbered: "41... Kh8 42. Ra8#".
std::string WriteSanLine(Position pos, std::span<const Move> line);

}  // namespace flagfall
