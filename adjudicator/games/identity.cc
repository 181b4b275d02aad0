#include "adjudicator/games/identity.h"

#include <algorithm>
#include <cstdint>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/game_link.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/fen.h"

namespace flagfall {

uint64_t StableHash(std::string_view bytes) {
  uint64_t hash = 0xCBF29CE484222325;
  for (char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001B3;
  return hash;
}

std::string IdentityOfLink(std::string_view link) {
  const std::optional<GameLink> game = ParseGameLink(link);
  return game ? absl::StrCat(game->site == Origin::kLichess ? "lichess:" : "chesscom:", game->id)
              : "";
}

std::string IdentityOf(const GameRecord& record) {
  if (record.origin == Origin::kDaemonLog) {
    return record.id.empty() ? "" : std::string(kLoggedGame) + ShortUtf8(record.id);
  }
  if (std::string identity = IdentityOfLink(record.site); !identity.empty()) return identity;
  const ReplayedGame game = Replay(record);
  const bool has_moves = game.positions.size() > 1;
  if (game.positions.empty() ||
      (!has_moves && (record.moves_missing ||
                      (record.id.empty() && record.date.day == 0 && record.round.empty())))) {
    return "";
  }
  // Each export of a table may number its rows afresh.
  const bool is_row_number =
      has_moves && record.id.size() < 7 && std::ranges::all_of(record.id, IsDigit);
  std::string facts =
      absl::StrCat(is_row_number ? "" : record.id, "\n", ToUtf8(record.white), "\n",
                   ToUtf8(record.black), "\n", record.date.year, ".", record.date.month, ".",
                   record.date.day, "\n", std::string(record.round), "\n",
                   WriteFen(game.positions.front()), "\n", WriteFen(game.positions.back()));
  for (Move move : game.moves)
    absl::StrAppend(&facts, " ", WriteUci(game.positions.front().variant, move));
  return absl::StrCat("hash:", absl::Hex(StableHash(facts), absl::kZeroPad16));
}

}  // namespace flagfall
