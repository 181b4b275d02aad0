// What the fuzzers ask of any input. Each aborts when a property fails.
#pragma once

#include <cstdint>
#include <string_view>

#include "adjudicator/formats/game_reader.h"

namespace flagfall {

inline std::string_view FuzzText(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

// In every variant: a FEN that is accepted survives being written, and its moves can be played.
void CheckFen(std::string_view fen);

// The first line is a FEN and the rest is movetext. In every variant: each move that is accepted
// is legal and survives being written, and the fast replay agrees with the plain one.
void CheckSan(std::string_view text);

// The readers move forward and stay within the text, and both replays agree on each game. The
// bytes are also read as a file, which may prove to be compressed or in UTF-16.
void CheckGames(GameFormat format, std::string_view text);

}  // namespace flagfall
