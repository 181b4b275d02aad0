#include "adjudicator/formats/text_end.h"

#include <optional>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/pgn/pgn.h"
#include "adjudicator/formats/tables/table_reader.h"
#include "adjudicator/formats/text.h"

namespace flagfall {
namespace {

struct TextEnd {
  std::string cut_inside = {};  // Such as "a comment"; empty unless the last game is surely cut.
  std::string warning = {};
};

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
  if ((rest.ends_with('}') || rest.ends_with(']')) && FindJson(rest) < rest.size()) return {};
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

size_t EndOfWholeGames(GameFormat format, std::string_view text, std::string& header) {
  switch (format) {
    case GameFormat::kPgn:
      return LastPgnGameStart(text);
    case GameFormat::kJson:
      return EndOfWholeJsonSpans(text);
    case GameFormat::kTable:
      break;
  }
  return EndOfWholeRowsUnder(header, text);
}

void InspectTextEnd(GameText& games, uint64_t file_size, bool has_earlier_text) {
  if (games.format == GameFormat::kTable) return;
  std::string no_header;
  const size_t whole = EndOfWholeGames(games.format, games.text, no_header);
  const TextEnd end = games.format == GameFormat::kJson
                          ? InspectJsonEnd(Trim(games.text.substr(whole)))
                          : InspectPgnEnd(games.text, whole, has_earlier_text);
  games.warning = end.warning;
  if (end.cut_inside.empty()) return;
  games.text = games.text.substr(0, whole);
  games.status = absl::DataLossError(absl::StrCat("the text is truncated at byte offset ",
                                                  file_size, ", inside ", end.cut_inside));
}

}  // namespace flagfall
