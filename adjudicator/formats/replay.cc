#include "adjudicator/formats/replay.h"

#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "adjudicator/board/board.h"
#include "adjudicator/formats/pgn/fast_replay.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/moves.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

bool HasBlackHorde(std::string_view fen) {
  const std::string_view board = fen.substr(0, fen.find(' '));
  return board.find('K') != std::string_view::npos && board.find('k') == std::string_view::npos;
}

char SwapCase(char byte) { return IsLetter(byte) ? byte ^ 0x20 : byte; }

// The text of a move or square, seen from the other side.
std::string WithRanksFlipped(std::string_view text) {
  std::string flipped(text);
  for (char& byte : flipped) {
    if (byte >= '1' && byte <= '8') byte = '1' + '8' - byte;
  }
  return flipped;
}

// On the text, since the position as written is not a valid one.
std::string FenWithColorsSwapped(std::string_view fen) {
  std::string swapped;
  for (int field = 0; !(fen = Trim(fen)).empty(); ++field) {
    std::string word(fen.substr(0, fen.find(' ')));
    fen.remove_prefix(word.size());
    if (field == 0) {
      std::ranges::reverse(word);
      for (auto rank = word.begin(); rank != word.end();) {
        const auto end = std::find(rank, word.end(), '/');
        std::reverse(rank, end);
        rank = end == word.end() ? end : end + 1;
      }
    }
    if (field == 0 || field == 2) std::ranges::transform(word, word.begin(), SwapCase);
    if (field == 1 && (word == "w" || word == "b")) word = word == "w" ? "b" : "w";
    absl::StrAppend(&swapped, field == 3 ? WithRanksFlipped(word) : word, " ");
  }
  return swapped;
}

absl::StatusOr<FinalPosition> StartOf(const GameRecord& record) {
  if (!record.status.ok()) return record.status;
  const absl::StatusOr<Variant> variant = VariantOf(record);
  if (!variant.ok()) return variant.status();
  if (record.fen.empty()) return FinalPosition{StartPosition(*variant)};
  const bool swap = *variant == Variant::kHorde && HasBlackHorde(record.fen);
  const absl::StatusOr<Position> pos =
      swap ? ParseFen(FenWithColorsSwapped(record.fen), *variant) : ParseFen(record.fen, *variant);
  if (!pos.ok()) {
    return absl::InvalidArgumentError(absl::StrCat("bad FEN: ", pos.status().message()));
  }
  return FinalPosition{*pos, swap};
}

absl::Status PlayWritten(Position& pos, std::string_view text) {
  if (const std::optional<Move> move = FindMove(pos, text)) {
    Play(pos, *move);
  } else if (IsNullMove(text)) {
    if (InCheck(pos)) return absl::InvalidArgumentError("a null move leaves the king in check");
    pos.move_number += pos.turn;
    pos = AfterPassing(pos);
  } else {
    const absl::StatusOr<Move> plain = ParseMove(pos, PlainMoveText(text));
    if (!plain.ok()) return plain.status();
    Play(pos, *plain);
  }
  return absl::OkStatus();
}

// Calls `visit` after each half-move.
template <typename Visit>
absl::Status PlayMainLine(std::string_view movetext, FinalPosition& game, std::string_view& move,
                          Visit visit) {
  Position& pos = game.pos;
  MainLineReader reader(movetext);
  for (size_t played = 0; !(move = reader.Next()).empty(); ++played) {
    if (played == kMostHalfMoves) {
      return absl::OutOfRangeError(
          absl::StrCat("the game is longer than ", kMostHalfMoves, " half-moves"));
    }
    const absl::Status status =
        game.colors_swapped ? PlayWritten(pos, WithRanksFlipped(move)) : PlayWritten(pos, move);
    if (!status.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat(ColorName(pos.turn), "'s move ", pos.move_number,
                       game.colors_swapped ? " (colours exchanged)" : "", ": ", status.message()));
    }
    // The side that was White still begins each move.
    if (game.colors_swapped) pos.move_number += pos.turn == kBlack ? 1 : -1;
    visit(pos);
  }
  return reader.status();
}

}  // namespace

absl::StatusOr<Variant> VariantOf(const GameRecord& record) {
  if (record.variant.empty() || record.variant == "?") return Variant::kStandard;
  if (SameLetters(record.variant, "wild/fr")) return Variant::kChess960;
  if (SameLetters(record.variant, "oddschess") || SameLetters(record.variant, "odds chess")) {
    return Variant::kFromPosition;
  }
  return ParseVariant(record.variant);
}

ReplayedGame Replay(const GameRecord& record) {
  ReplayedGame game;
  absl::StatusOr<FinalPosition> now = StartOf(record);
  game.status = now.status();
  if (!now.ok()) return game;
  game.colors_swapped = now->colors_swapped;
  game.positions.push_back(now->pos);
  game.status = PlayMainLine(record.movetext, *now, game.refused_move,
                             [&](const Position& pos) { game.positions.push_back(pos); });
  return game;
}

absl::StatusOr<FinalPosition> ReplayToEnd(const GameRecord& record) {
  absl::StatusOr<FinalPosition> game = StartOf(record);
  if (!game.ok() || TryFastReplay(record.movetext, game->pos)) return game;
  std::string_view move;
  const absl::Status status = PlayMainLine(record.movetext, *game, move, [](const Position&) {});
  if (!status.ok()) return status;
  return game;
}

}  // namespace flagfall
