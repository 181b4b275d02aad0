// Links to a board editor or an analysis board, which hold a position or moves.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "adjudicator/board/types.h"

namespace flagfall {

struct BoardLink {
  std::optional<Variant> variant;
  std::string fen;              // Empty for the start.
  std::string moves;            // Or a whole PGN.
  std::optional<size_t> plies;  // How many of them the link shows, if it says.
};

bool LooksLikeLink(std::string_view text);
absl::StatusOr<BoardLink> ReadBoardLink(std::string_view link);

}  // namespace flagfall
