// The addresses of games on Lichess and chess.com.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "adjudicator/formats/game_record.h"

namespace flagfall {

struct GameLink {
  Origin site = Origin::kUnknown;
  // The same for every address of the game. chess.com numbers its live and its daily games apart,
  // so the latter are "daily/N".
  std::string id;
};

// Nothing for any other address, such as that of a study, a tournament or a whole site.
std::optional<GameLink> ParseGameLink(std::string_view link);

}  // namespace flagfall
