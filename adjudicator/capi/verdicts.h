// A verdict from texts or bitboards, for callers that cannot afford a message for each position.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "adjudicator/engine/engine.h"

namespace flagfall {

// One of the verdicts of flagfall.h. It is FLAGFALL_REFUSED if the question is faulty, or if an
// idle machine might have given another answer. With no `max_nodes` the budget is that of an
// analysis.
int VerdictOn(Engine& engine, std::string_view fen, std::string_view variant,
              std::optional<Color> side, uint64_t max_nodes, const std::atomic<bool>& stop);

// "white" or "black" in any case, or its first letter.
std::optional<Color> SideNamed(std::string_view name);

// The board field of a FEN. The order of the bitboards is that of flagfall_board_verdict().
std::string BoardText(std::span<const uint64_t, 8> bitboards);

}  // namespace flagfall
