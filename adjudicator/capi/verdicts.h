// A verdict from texts or bitboards, for callers that cannot afford a message for each position.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "adjudicator/engine/engine.h"

namespace flagfall {

// Nothing if the question is faulty, or if an idle machine might have given another answer.
std::optional<Verdict> VerdictOn(Engine& engine, std::string_view fen, std::string_view variant,
                                 const Query& query);

// "white" or "black" in any case, or its first letter.
std::optional<Color> SideNamed(std::string_view name);

// The board field of a FEN. The order of the bitboards is that of flagfall_board_verdict().
std::string BoardText(std::span<const uint64_t, 8> bitboards);

}  // namespace flagfall
