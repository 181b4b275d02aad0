#include "adjudicator/formats/game_link.h"

#include <algorithm>

#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

std::string_view IdAtStart(std::string_view path) {
  const auto ends = [](char byte) { return !IsWordByte(byte) && byte != '-'; };
  return {path.begin(), std::ranges::find_if(path, ends)};
}

std::optional<GameLink> LichessGameAt(std::string_view path) {
  constexpr size_t kGameId = 8;
  constexpr size_t kWithPlayer = 12;
  constexpr std::string_view kPages[] = {"analysis", "training", "practice",     "streamer",
                                         "insights", "timeline", "notification", "features"};
  TakePrefix(path, "game/export/") || TakePrefix(path, "embed/game/") || TakePrefix(path, "embed/");
  const std::string_view id = IdAtStart(path);
  if ((id.size() != kGameId && id.size() != kWithPlayer) || std::ranges::count(kPages, id) > 0) {
    return std::nullopt;
  }
  return GameLink{Origin::kLichess, std::string(id.substr(0, kGameId))};
}

std::optional<GameLink> ChessComGameAt(std::string_view path) {
  constexpr std::pair<std::string_view, const char*> kPaths[] = {{"game/live/", ""},
                                                                 {"live/game/", ""},
                                                                 {"livechess/game?id=", ""},
                                                                 {"game/daily/", "daily/"},
                                                                 {"daily/game/", "daily/"},
                                                                 {"echess/game?id=", "daily/"},
                                                                 {"game/", ""}};
  TakePrefix(path, "analysis/");
  for (const auto& [start, kind] : kPaths) {
    if (!TakePrefix(path, start)) continue;
    const std::string_view number = IdAtStart(path);
    if (number.empty() || !std::ranges::all_of(number, IsDigit)) break;
    return GameLink{Origin::kChessCom, std::string(kind).append(number)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<GameLink> ParseGameLink(std::string_view link) {
  TakePrefix(link, "https://") || TakePrefix(link, "http://");
  // Lichess once had a host for each language, such as "de.lichess.org".
  if (!TakePrefix(link, "www.") && link.size() > 2 && link[2] == '.') link.remove_prefix(3);
  if (TakePrefix(link, "lichess.org/")) return LichessGameAt(link);
  return TakePrefix(link, "chess.com/") ? ChessComGameAt(link) : std::nullopt;
}

}  // namespace flagfall
