#include "adjudicator/formats/text_end.h"

#include <optional>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/pgn/pgn.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/formats/traces.h"

namespace flagfall {
namespace {

// Comments may follow the result.
bool HasResultMarker(std::string_view text) {
  for (text = TrimEnd(text); text.ends_with('}') && text.rfind('{') != std::string_view::npos;) {
    text = TrimEnd(text.substr(0, text.rfind('{')));
  }
  return !ResultMarker(text).empty();
}

// What the text is surely cut inside, such as "a JSON array"; else empty.
std::string JsonCut(std::string_view rest, bool opens_array) {
  size_t at = 0;
  const std::optional<JsonSpan> span = NextJsonSpan(rest, at);
  if (span && span->text.starts_with('{')) return "a JSON object";
  const bool is_open = opens_array ? rest.find(']') == rest.npos : rest.ends_with('[');
  return is_open ? "a JSON array" : "";
}

// The same. If it only may be cut, `games` get a warning.
std::string PgnCut(GameText& games, size_t last_game) {
  const std::string_view rest = Trim(games.text.substr(last_game));
  PgnGame game;
  if (HasResultMarker(rest) || !PgnReader(rest).Next(game)) return {};
  if (!TraceOfOtherGames(game.movetext).empty()) return {};  // The reader names that.
  if (EndsInsideComment(rest)) return "a comment";
  const size_t mark = rest.find_last_of("{}[]");
  if (mark != std::string_view::npos && rest[mark] == '[') return "a tag";
  if (HasResultMarker(game.movetext)) return {};
  // People leave the result out, but a program that wrote it for one game writes it for all.
  const std::string_view earlier = Trim(games.text.substr(0, last_game));
  const bool writes_results =
      earlier.empty() ? games.continues && Mentions(rest, "[Result ") : HasResultMarker(earlier);
  if (writes_results) return "a game";
  games.warning = "the last game does not end in a result, so the file may be cut short";
  return {};
}

}  // namespace

void InspectTextEnd(GameText& games, uint64_t file_size, bool opens_array) {
  if (games.format == GameFormat::kTable) return;
  const bool is_json = games.format == GameFormat::kJson;
  const size_t whole = is_json ? EndOfWholeJsonSpans(games.text) : LastPgnGameStart(games.text);
  const std::string cut_inside =
      is_json ? JsonCut(Trim(games.text.substr(whole)), opens_array) : PgnCut(games, whole);
  if (cut_inside.empty()) return;
  games.text = games.text.substr(0, whole);
  games.status = absl::DataLossError(
      absl::StrCat("the text is truncated at byte offset ", file_size, ", inside ", cut_inside));
}

}  // namespace flagfall
