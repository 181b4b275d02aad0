// What a written move says, before any position is consulted.
#pragma once

#include <optional>
#include <string_view>

#include "adjudicator/board/bitboard.h"
#include "adjudicator/board/types.h"

namespace flagfall {

struct MoveText {
  enum Form : uint8_t { kBoardMove, kDrop, kShortCastling, kLongCastling };

  Form form = kBoardMove;
  Role role = kNoRole;  // Unknown only when both squares are given, as in UCI.
  Role promotion = kNoRole;
  Square to = kNoSquare;
  Bitboard from = kAllSquares;  // The squares that the text leaves possible.
};

// Takes SAN, long algebraic and UCI, with "0-0" and trailing marks such as "+", "#" and "!?".
std::optional<MoveText> ReadMoveText(std::string_view text);

}  // namespace flagfall
