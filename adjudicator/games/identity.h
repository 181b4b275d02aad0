// Which game a record is of, whatever file, format or comments it comes with.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "adjudicator/formats/game_record.h"

namespace flagfall {

inline constexpr std::string_view kLoggedGame = "log:";

// FNV-1a. Abseil's and the standard library's hashes differ between runs or platforms.
uint64_t StableHash(std::string_view bytes);

// "lichess:abcdefgh" for a link to a game on Lichess or chess.com; empty for any other text.
std::string IdentityOfLink(std::string_view link);

// Its site's id, or else a hash of its players, date, round and moves. It is stored, so it must be
// the same in every release. Empty for a bare position, which many games may share.
std::string IdentityOf(const GameRecord& record);

}  // namespace flagfall
