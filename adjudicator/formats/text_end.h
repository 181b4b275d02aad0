// Plain text has no checksum, so only its last game can show that it was cut short.
#pragma once

#include <string>
#include <string_view>

#include "adjudicator/formats/game_reader.h"

namespace flagfall {

struct TextEnd {
  std::string cut_inside = {};  // Such as "a comment"; empty unless the last game is surely cut.
  std::string warning = {};
};

// `text` ends a file, and its last game begins at `last_game`.
TextEnd InspectTextEnd(GameFormat format, std::string_view text, size_t last_game,
                       bool has_earlier_text);

}  // namespace flagfall
