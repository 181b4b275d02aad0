// Links to Lichess's board editor and analysis board.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "adjudicator/board/types.h"

namespace flagfall {

struct BoardLink {
  std::optional<Variant> variant;
  std::string fen;  // Empty for the start.
  std::string moves;
};

bool LooksLikeLink(std::string_view text);
absl::StatusOr<BoardLink> ReadBoardLink(std::string_view link);

}  // namespace flagfall
