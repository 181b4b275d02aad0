// How a game ended, from the words that sites, engine tournaments and annotators use for it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "adjudicator/board/types.h"
#include "adjudicator/formats/game_record.h"

namespace flagfall {

// Of a tag, a status or a comment in English. A player's name, which may be any word, decides
// nothing. Every timeout is kFlag.
Termination TerminationInWords(std::string_view text, std::string_view white = {},
                               std::string_view black = {});

// Than one player's flag: both flags, an agreement, or "draw by" something else.
bool GivesAnotherCauseOfDraw(std::string_view text);

// Who the text says ran out of time, resigned or left, by colour or by name.
std::optional<Color> LoserInWords(std::string_view text, std::string_view white,
                                  std::string_view black);
// Of such as "ann won on time", "Black wins" and "Game drawn by stalemate".
GameResult ResultInWords(std::string_view text, std::string_view white, std::string_view black);
// Whether the text says that a game was won, lost or drawn.
bool SpeaksOfResult(std::string_view text);

// With "…" wherever a name stands as a word of its own.
std::string WithoutNames(std::string_view text, std::string_view white, std::string_view black);

}  // namespace flagfall
