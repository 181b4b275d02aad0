#include "adjudicator/formats/pasted/pasted.h"

#include <algorithm>
#include <memory>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/board/board.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/formats/pasted/link.h"
#include "adjudicator/formats/replay.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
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
bool LooksLikeFen(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n"));
  return text.empty() || word == "startpos" ||
         (word.find('/') != word.npos && word.front() != '[' && word.front() != '{');
}

void StartFrom(const Position& pos, PastedGame& pasted) {
  pasted.game.set_variant(VariantKey(pos.variant));
  pasted.game.set_fen(WriteFen(pos));
  pasted.game.clear_moves();
  pasted.position = pos;
  pasted.history.push_back(pos);
}

// A null move has no UCI, so the game starts again after it.
void MoveTo(const Position& next, PastedGame& pasted) {
  const std::string fen = WriteFen(next);
  for (Move move : LegalMoves(pasted.position)) {
    const Position played = Played(pasted.position, move);
    if (played.Occupied() != next.Occupied() || WriteFen(played) != fen) continue;
    pasted.game.add_moves(WriteUci(next.variant, move));
    pasted.position = next;
    pasted.history.push_back(next);
    return;
  }
  StartFrom(next, pasted);
}

absl::Status PlayList(std::string_view moves, PastedGame& pasted) {
  const std::string fen = WriteFen(pasted.position);
  GameRecord record;
  record.variant = pasted.game.variant();
  record.fen = fen;
  record.movetext = moves;
  const ReplayedGame game = Replay(record);
  for (size_t ply = 1; ply < game.positions.size(); ++ply) MoveTo(game.positions[ply], pasted);
  return game.status;
}

absl::Status ReadPastedFen(std::string fen, Variant variant, PastedGame& pasted) {
  std::ranges::replace(fen, '_', ' ');
  const absl::StatusOr<Position> pos = ParseFen(fen, variant);
  if (!pos.ok()) return absl::InvalidArgumentError(absl::StrCat("FEN: ", pos.status().message()));
  StartFrom(*pos, pasted);
  return absl::OkStatus();
}

absl::Status ReadPastedLink(std::string_view text, Variant variant, PastedGame& pasted) {
  const absl::StatusOr<BoardLink> link = ReadBoardLink(text);
  if (!link.ok()) return link.status();
  const absl::Status status = ReadPastedFen(link->fen, link->variant.value_or(variant), pasted);
  return status.ok() ? PlayList(link->moves, pasted) : status;
}

absl::Status ReadPastedPgn(std::string_view text, Variant variant, PastedGame& pasted) {
  static const ReadOptions kAllGames{.detail = Detail::kAllGames};
  pasted.reader = GameReader::For({GameFormat::kPgn, text}, kAllGames);
  GameRecord& record = pasted.record.emplace();
  if (pasted.reader->Next(record).empty())
    return absl::InvalidArgumentError("the PGN holds no game");
  pasted.variant_key = std::make_shared<const std::string>(VariantKey(variant));
  if (record.variant.empty()) record.variant = *pasted.variant_key;
  const ReplayedGame game = Replay(record);
  if (!game.status.ok()) return game.status;
  StartFrom(game.positions.front(), pasted);
  for (size_t ply = 1; ply < game.positions.size(); ++ply) MoveTo(game.positions[ply], pasted);
  if (const std::optional<Color> winner = WinnerOf(record.result)) {
    pasted.loser = game.colors_swapped ? *winner : Opponent(*winner);
  }
  pasted.resigned = record.termination == Termination::kResignation;
  const std::unique_ptr<GameReader> again = GameReader::For({GameFormat::kPgn, text}, kAllGames);
  GameRecord next;
  again->Next(next);
  pasted.more_games = !again->Next(next).empty();
  return absl::OkStatus();
}

absl::Status ReadAnyForm(const std::string& text, Variant variant, PastedGame& pasted) {
  if (LooksLikeLink(text)) return ReadPastedLink(text, variant, pasted);
  if (LooksLikeFen(text)) return ReadPastedFen(text, variant, pasted);
  if (text.starts_with('[') || text.find("\n[") != text.npos) {
    return ReadPastedPgn(text, variant, pasted);
  }
  StartFrom(StartPosition(variant), pasted);
  absl::Status status = PlayList(text, pasted);
  if (!pasted.game.moves().empty()) return status;
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(text), " is not a FEN, a PGN, a list of moves or a link",
                   status.ok() ? "" : absl::StrCat(" (", status.message(), ")")));
}

}  // namespace

absl::StatusOr<PastedGame> ReadPasted(std::string_view text, Variant variant,
                                      std::string_view more_moves) {
  PastedGame pasted;
  pasted.text = std::make_shared<const std::string>(Unwrapped(text));
  absl::Status status = ReadAnyForm(*pasted.text, variant, pasted);
  if (!status.ok()) return status;
  if (!more_moves.empty()) pasted.record.reset();
  status = PlayList(Unwrapped(more_moves), pasted);
  if (!status.ok()) return absl::InvalidArgumentError(absl::StrCat("moves: ", status.message()));
  return pasted;
}

}  // namespace flagfall
