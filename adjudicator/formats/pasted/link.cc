#include "adjudicator/formats/pasted/link.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/game_link.h"
#include "adjudicator/notation/fen.h"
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
  return std::ranges::any_of(std::array{"https://", "http://", "lichess.org/", "www.lichess.org/",
                                        "chess.com/", "www.chess.com/"},
                             [&](const char* start) { return text.starts_with(start); });
}

absl::StatusOr<BoardLink> ReadBoardLink(std::string_view link) {
  constexpr char kPointsAtMove[] = "the link points at a move; give the FEN of that position";
  if (const std::optional<GameLink> game = ParseGameLink(link)) {
    return Invalid("a link to a game does not hold its moves; give its PGN, from ",
                   game->site == Origin::kLichess ? "https://lichess.org/game/export/" + game->id
                                                  : "Share on the game's page");
  }
  const auto [address, anchor] = CutAt(std::string(link), '#');
  const auto [path, query] = CutAt(address, '?');
  const std::vector<std::string> parts = absl::StrSplit(path, '/', absl::SkipEmpty());
  auto part = std::ranges::find_if(
      parts, [](const std::string& name) { return name == "editor" || name == "analysis"; });
  BoardLink board;
  if (part != parts.end()) {
    if (++part != parts.end() && ParseVariant(*part).ok()) board.variant = *ParseVariant(*part++);
    const bool has_moves = part != parts.end() && *part == "pgn";
    (has_moves ? board.moves : board.fen) =
        Unescaped(absl::StrJoin(part + has_moves, parts.end(), "/"), has_moves);
  }
  for (const auto& parameter : absl::StrSplit(query, '&')) {
    const auto [name, value] = CutAt(std::string(parameter), '=');
    if (name == "fen") board.fen = Unescaped(value, true);
    if (name == "pgn") board.moves = Unescaped(value, true);
    if (name == "move") return Invalid(kPointsAtMove);
    if (name != "variant") continue;
    ASSIGN_OR_RETURN(board.variant, ParseVariant(value));
  }
  if (board.fen.empty() && board.moves.empty()) {
    return Invalid("the link holds neither a position nor moves; give the FEN or the PGN");
  }
  // Lichess counts the anchor from the first move of the game.
  if (size_t plies = 0; absl::SimpleAtoi(anchor, &plies)) {
    const auto start = ParseFen(
        board.fen, board.variant.value_or(VariantShownBy(board.fen).value_or(Variant::kStandard)));
    board.plies =
        plies -
        std::min<size_t>(plies, start.ok() ? 2 * (start->move_number - 1) + start->turn : plies);
    if (board.moves.starts_with('[')) return Invalid(kPointsAtMove);
  }
  return board;
}

}  // namespace flagfall
