#include "adjudicator/formats/text_end.h"

#include <optional>

#include "absl/strings/str_cat.h"
#include "adjudicator/formats/json/json_split.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/pgn/pgn.h"
#include "adjudicator/formats/tables/table_reader.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/formats/traces.h"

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

TextEnd InspectJsonEnd(std::string_view rest, bool opens_array) {
  size_t at = 0;
  const std::optional<JsonSpan> span = NextJsonSpan(rest, at);
  if (span && span->text.starts_with('{')) return {"a JSON object"};
  const bool is_open = opens_array ? rest.find(']') == rest.npos : rest.ends_with('[');
  return {is_open ? "a JSON array" : ""};
}

TextEnd InspectPgnEnd(std::string_view text, size_t last_game, bool has_earlier_text) {
  const std::string_view rest = Trim(text.substr(last_game));

  PgnGame game;
  if (HasResultMarker(rest) || !PgnReader(rest).Next(game)) return {};
  if (!TraceOfOtherGames(game.movetext).empty()) return {};  // The reader names that.
  if (EndsInsideComment(rest)) return {"a comment"};
  const size_t mark = rest.find_last_of("{}[]");
  if (mark != std::string_view::npos && rest[mark] == '[') return {"a tag"};
  if (HasResultMarker(game.movetext)) return {};
  // People leave the result out, but a program that wrote it for one game writes it for all.
  const std::string_view earlier = Trim(text.substr(0, last_game));
  const bool writes_results =
      earlier.empty() ? has_earlier_text && Mentions(rest, "[Result ") : HasResultMarker(earlier);
  if (writes_results) return {"a game"};
  return {.warning = "the last game does not end in a result, so the file may be cut short"};
}

}  // namespace

size_t EndOfWholeGames(GameFormat format, std::string_view text, std::string& header,
                       const ColumnNames& names) {
  switch (format) {
    case GameFormat::kPgn:
      return LastPgnGameStart(text);
    case GameFormat::kJson:
      return EndOfWholeJsonSpans(text);
    case GameFormat::kTable:
      break;
  }
  return EndOfWholeRowsUnder(header, text, &names);
}

void InspectTextEnd(GameText& games, uint64_t file_size, bool opens_array) {
  if (games.format == GameFormat::kTable) return;
  std::string no_header;
  const size_t whole = EndOfWholeGames(games.format, games.text, no_header);
  const TextEnd end = games.format == GameFormat::kJson
                          ? InspectJsonEnd(Trim(games.text.substr(whole)), opens_array)
                          : InspectPgnEnd(games.text, whole, games.continues);
  games.warning = end.warning;
  if (end.cut_inside.empty()) return;
  games.text = games.text.substr(0, whole);
  games.status = absl::DataLossError(absl::StrCat("the text is truncated at byte offset ",
                                                  file_size, ", inside ", end.cut_inside));
}

}  // namespace flagfall
