#include "adjudicator/formats/pasted/pasted.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/base/status.h"
#include "adjudicator/formats/game_fields.h"
#include "adjudicator/formats/pasted/link.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

// Without what a web page, an editor or a shell may have put around and into it.
std::string Unwrapped(std::string_view pasted) {
  std::string text =
      absl::StrReplaceAll(std::string(pasted), {{"\uFEFF", ""}, {"\u200B", ""}, {"\u00A0", " "}});
  absl::StripAsciiWhitespace(&text);
  const bool quoted = text.size() > 1 && text.front() == text.back() &&
                      (text.front() == '"' || text.front() == '\'');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

// Moves have a slash only in "1/2-1/2" and in comments, and neither comes first.
bool BeginsAsFen(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n"));
  return word == "startpos" ||
         (word.find('/') != word.npos && word.front() != '[' && word.front() != '{');
}

bool IsWholeGame(std::string_view text) {
  return text.starts_with('[') || text.starts_with("{\"") || text.starts_with("{\n") ||
         text.find("\n[") != text.npos;
}

absl::Status ReadWholeGame(PastedGame& pasted) {
  ASSIGN_OR_RETURN(const GameFormat format, RecognizeFormat(pasted.text));
  ReadOptions options = pasted.options;
  options.variant.clear();
  const GameText games{.format = format, .text = pasted.text, .earlier_moves = true};
  pasted.reader = GameReader::For(games, options);
  if (pasted.reader->Next(pasted.record).empty()) return Invalid("the text holds no game");
  const std::unique_ptr<GameReader> again = GameReader::For(games, options);
  GameRecord next;
  again->Next(next);
  pasted.more_games = !again->Next(next).empty();
  if (again->remarks().unread.empty()) return absl::OkStatus();
  return Invalid("the text has something else beside the game; give one of them");
}

absl::Status ReadRecord(PastedGame& pasted) {
  if (pasted.text.empty()) return Invalid("no position was given");
  std::optional<size_t> anchor;
  if (LooksLikeLink(pasted.text)) {
    ASSIGN_OR_RETURN(BoardLink link, ReadBoardLink(pasted.text));
    if (link.variant) pasted.variant = VariantKey(*link.variant);
    pasted.fen = std::move(link.fen);
    pasted.text = std::move(link.moves);
    anchor = link.plies;
  } else if (BeginsAsFen(pasted.text)) {
    pasted.fen = absl::StrReplaceAll(std::exchange(pasted.text, {}), {{"_", " "}});
  } else if (const size_t last_line = pasted.text.rfind('\n') + 1;
             LooksLikeLink(Trim(pasted.text.substr(last_line)))) {
    return Invalid("the text has a link after the game; give one of them");
  }
  if (IsWholeGame(pasted.text)) return ReadWholeGame(pasted);
  if (anchor) {
    MainLineReader reader(pasted.text);
    std::string shown;
    for (size_t ply = 0; ply < *anchor; ++ply) {
      const std::string_view move = reader.Next();
      if (move.empty()) return Invalid("the link points past the moves that it holds");
      shown.append(move) += ' ';
    }
    pasted.text = shown;
  }
  GameFields fields;
  fields[Field::kVariant] = pasted.variant;
  fields[Field::kFen] = pasted.fen;
  fields[Field::kMoves] = pasted.text;
  pasted.record = RecordOf(fields);
  if (const auto shown = VariantShownBy(pasted.fen); shown && pasted.variant.empty()) {
    pasted.record.variant = pasted.variant = VariantKey(*shown);
  }
  if (pasted.options.piece_letters) pasted.record.piece_letters = &*pasted.options.piece_letters;
  return absl::OkStatus();
}

absl::Status PlayOn(std::string_view more_moves, PastedGame& pasted) {
  GameRecord& record = pasted.record;
  MainLineReader reader(record.movetext);
  for (std::string_view move; !(move = reader.Next()).empty();) pasted.moves.append(move) += ' ';
  record.movetext = pasted.moves += Unwrapped(more_moves);
  record.result = GameResult::kUnknown;
  record.termination = Termination::kUnstated;
  record.player.reset();
  pasted.game = Replay(record);
  return pasted.game.status.ok() ? absl::OkStatus()
                                 : Invalid("moves: ", pasted.game.status.message());
}

}  // namespace

std::optional<Color> LoserOf(const PastedGame& pasted) {
  const std::optional<Color> winner = WinnerOf(pasted.record.result);
  const std::optional<Color> loser = winner ? Opponent(*winner) : pasted.record.player;
  return loser && pasted.game.colors_swapped ? Opponent(*loser) : loser;
}

absl::StatusOr<std::unique_ptr<PastedGame>> ReadPasted(std::string_view text,
                                                       const ReadOptions& options,
                                                       std::string_view more_moves) {
  auto pasted = std::make_unique<PastedGame>();
  pasted->text = Unwrapped(text);
  pasted->options = options;
  RETURN_IF_ERROR(ReadRecord(*pasted));
  GameRecord& record = pasted->record;
  pasted->names_variant = !record.variant.empty();
  if (!pasted->names_variant) record.variant = pasted->options.variant;
  pasted->game = Replay(record);
  const absl::Status status = pasted->game.status;
  if (!pasted->reader && pasted->fen.empty() && pasted->game.positions.size() < 2) {
    return Invalid("the text is not a FEN, a PGN, a list of moves or a link",
                   status.ok() ? "" : absl::StrCat(" (", status.message(), ")"));
  }
  RETURN_IF_ERROR(status);
  if (pasted->reader && record.moves_missing && record.result != GameResult::kUnknown)
    return Invalid("the game is without its moves, so it cannot be judged");
  if (!more_moves.empty()) RETURN_IF_ERROR(PlayOn(more_moves, *pasted));
  return pasted;
}

}  // namespace flagfall
