#include "adjudicator/formats/text_end.h"

#include <optional>

#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/pgn/pgn.h"
#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

// Comments may follow the result.
bool HasResultMarker(std::string_view text) {
  for (text = TrimEnd(text); text.ends_with('}') && text.rfind('{') != std::string_view::npos;) {
    text = TrimEnd(text.substr(0, text.rfind('{')));
  }
  return !ResultMarker(text).empty();
}

TextEnd InspectJsonEnd(std::string_view rest) {
  size_t at = 0;
  const std::optional<JsonSpan> span = NextJsonSpan(rest, at);
  if (span && span->text.starts_with('{')) return {"a JSON object"};
  if (!rest.ends_with(',') && !rest.ends_with('[')) return {};
  return {.warning = "the JSON array is not closed, so the file may be cut short"};
}

TextEnd InspectPgnEnd(std::string_view text, size_t last_game, bool has_earlier_text) {
  const std::string_view rest = Trim(text.substr(last_game));
  if (EndsInJson(rest)) return {};
  PgnGame game;
  if (HasResultMarker(rest) || !PgnReader(rest).Next(game)) return {};
  if (EndsInsideComment(rest)) return {"a comment"};
  const size_t mark = rest.find_last_of("{}[]");
  if (mark != std::string_view::npos && rest[mark] == '[') return {"a tag"};
  if (HasResultMarker(game.movetext)) return {};
  // People leave the result out, but a program that wrote it for one game writes it for all.
  const std::string_view earlier = Trim(text.substr(0, last_game));
  const bool writes_results = earlier.empty() ? has_earlier_text : HasResultMarker(earlier);
  if (writes_results && (game.movetext.empty() || !IsLineEnd(text.back()))) return {"a game"};
  return {.warning = "the last game does not end in a result, so the file may be cut short"};
}

}  // namespace

TextEnd InspectTextEnd(GameFormat format, std::string_view text, size_t last_game,
                       bool has_earlier_text) {
  if (format == GameFormat::kJson) return InspectJsonEnd(Trim(text.substr(last_game)));
  if (format == GameFormat::kPgn) return InspectPgnEnd(text, last_game, has_earlier_text);
  return {};
}

}  // namespace flagfall
