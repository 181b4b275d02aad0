#include "adjudicator/formats/pasted/link.h"

#include <algorithm>
#include <charconv>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// Lichess writes a space as "_". Only in a query does "+" mean one: Three-check FENs have their
// own.
std::string Unescaped(std::string_view text, bool in_query) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    const char* digits = text.data() + at + 1;
    uint8_t byte = 0;
    if (text[at] == '%' && at + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      plain += static_cast<char>(byte);
      at += 2;
    } else {
      plain += text[at] == '_' || (in_query && text[at] == '+') ? ' ' : text[at];
    }
  }
  return plain;
}

std::pair<std::string, std::string> CutAt(const std::string& text, char mark) {
  return absl::StrSplit(text, absl::MaxSplits(mark, 1));
}

}  // namespace

bool LooksLikeLink(std::string_view text) {
  return std::ranges::any_of(std::array{"https://", "http://", "lichess.org/", "www.lichess.org/"},
                             [&](const char* start) { return text.starts_with(start); });
}

absl::StatusOr<BoardLink> ReadBoardLink(std::string_view link) {
  const auto [path, query] = CutAt(CutAt(std::string(link), '#').first, '?');
  const std::vector<std::string> parts = absl::StrSplit(path, '/', absl::SkipEmpty());
  auto part = std::ranges::find_if(
      parts, [](const std::string& name) { return name == "editor" || name == "analysis"; });
  if (part == parts.end()) {
    return absl::InvalidArgumentError(
        "only a link to Lichess's board editor or analysis board holds a position; for a game, "
        "give its PGN");
  }
  BoardLink board;
  if (++part != parts.end() && ParseVariant(*part).ok()) board.variant = *ParseVariant(*part++);
  const bool has_moves = part != parts.end() && *part == "pgn";
  (has_moves ? board.moves : board.fen) =
      Unescaped(absl::StrJoin(part + has_moves, parts.end(), "/"), has_moves);
  for (const auto& parameter : absl::StrSplit(query, '&')) {
    const auto [name, value] = CutAt(std::string(parameter), '=');
    if (name == "fen") board.fen = Unescaped(value, true);
    if (name != "variant") continue;
    const absl::StatusOr<Variant> variant = ParseVariant(value);
    if (!variant.ok()) return variant.status();
    board.variant = *variant;
  }
  return board;
}

}  // namespace flagfall
