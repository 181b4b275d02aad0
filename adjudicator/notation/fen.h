// FEN with Lichess's extensions.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "adjudicator/board/position.h"

namespace flagfall {

enum class BoardSize : uint8_t {
  kFull,
  kFromFen,  // Up to 8x8, with standard rules; the prover and the rule books do not take these.
};

// Reads and validates. Fields after the board may be left out from the end, and an empty text or
// "startpos" is the variant's start. Pockets are a ninth rank or "[...]"; check counts are "+1+0"
// (given) at the end or "2+3" (still needed) before the counters; castling is "KQkq" or the rooks'
// files.
absl::StatusOr<Position> ParseFen(std::string_view fen, Variant variant,
                                  BoardSize size = BoardSize::kFull);

// Whether it ends before the side to move. ParseFen() then takes White, but a ruling must not.
bool IsBoardAlone(std::string_view fen);
inline constexpr char kNoTurnMessage[] =
    "the FEN does not say whose turn it is; add \" w\" or \" b\" after the board";

// Three-check for a FEN with check counts, and Crazyhouse for one with pockets.
std::optional<Variant> VariantShownBy(std::string_view fen);

// As Lichess writes it: X-FEN castling, and an en passant square only if the capture is legal.
std::string WriteFen(const Position& pos);

// Chess960 starts from the standard array here; its games carry a FEN.
const Position& StartPosition(Variant variant);

}  // namespace flagfall
