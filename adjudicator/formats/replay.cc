#include "adjudicator/formats/replay.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "adjudicator/base/status.h"
#include "adjudicator/board/board.h"
#include "adjudicator/formats/pgn/fast_replay.h"
#include "adjudicator/formats/pgn/movetext.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/move_text.h"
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
      const std::vector<std::string> ranks = absl::StrSplit(word, '/');
      word = absl::StrJoin(ranks.rbegin(), ranks.rend(), "/");
    }
    if (field == 0 || field == 2) std::ranges::transform(word, word.begin(), SwapCase);
    if (field == 1 && (word == "w" || word == "b")) word = word == "w" ? "b" : "w";
    absl::StrAppend(&swapped, field == 3 ? WithRanksFlipped(word) : word, " ");
  }
  return swapped;
}

absl::StatusOr<FinalPosition> StartOf(const GameRecord& record, NamedVariant rules) {
  FinalPosition start{StartPosition(rules.variant)};
  if (!record.fen.empty()) {
    start.colors_swapped = TraitsOf(rules.variant).HasHorde() && HasBlackHorde(record.fen);
    const std::string swapped = start.colors_swapped ? FenWithColorsSwapped(record.fen) : "";
    const std::string_view fen = start.colors_swapped ? swapped : record.fen;
    ASSIGN_OR_RETURN(start.pos, At("bad FEN", ParseFen(fen, rules.variant)));
  }
  if (rules.castling == Castling::kNever) start.pos.castling_files = {};
  return start;
}

// In Wildcastle a king on the d-file castles as in a mirror: "O-O" takes it to the b-file.
bool PlayMirroredCastling(Position& pos, std::string_view text) {
  const std::optional<MoveText> written = ReadMoveText(text);
  if (!written || written->role != kKing || written->to != kNoSquare ||
      FileOf(pos.King(pos.turn)) != 3) {
    return false;
  }
  const auto mirror = [](Position& board) {
    const auto flip = [](Bitboard squares) {
      Bitboard flipped = 0;
      for (const Square square : Squares(squares)) flipped |= Bitboard{1} << (square ^ 7);
      return flipped;
    };
    for (Bitboard& squares : board.by_color) squares = flip(squares);
    for (Bitboard& squares : board.by_role) squares = flip(squares);
    for (auto& files : board.castling_files) files = flip(files);
    board.en_passant = kNoSquare;
  };
  Position mirrored = pos;
  mirror(mirrored);
  const std::optional<Move> move = FindMove(mirrored, text);
  if (!move) return false;
  Play(mirrored, *move);
  mirror(pos = mirrored);
  return true;
}

// `move` is left empty for a null move.
absl::Status PlayWritten(Position& pos, std::string_view text, std::optional<Move>& move) {
  move = FindMove(pos, text);
  if (!move && IsNullMove(text)) {
    if (InCheck(pos)) return Invalid("a null move leaves the king in check");
    pos.move_number += pos.turn;
    pos = AfterPassing(pos);
    return absl::OkStatus();
  }
  if (!move) {
    ASSIGN_OR_RETURN(move, ParseMove(pos, PlainMoveText(text)));
  }
  Play(pos, *move);
  return absl::OkStatus();
}

// Each step is noted in `history`. Without one, the short cut is tried first.
absl::StatusOr<FinalPosition> PlayMainLine(const GameRecord& record, ReplayedGame* history) {
  RETURN_IF_ERROR(record.status);
  ASSIGN_OR_RETURN(const NamedVariant rules, ParseVariantName(record.variant));
  ASSIGN_OR_RETURN(FinalPosition game, StartOf(record, rules));
  Position& pos = game.pos;
  const bool mirrors_castling = rules.castling == Castling::kMirrored;
  if (history) {
    history->colors_swapped = game.colors_swapped;
    history->positions.push_back(pos);
  } else if (!record.piece_letters && !mirrors_castling) {
    if (const std::optional<int> plies = TryFastReplay(record.movetext, pos))
      return FinalPosition{pos, game.colors_swapped, *plies};
  }

  MainLineReader reader(record.movetext);
  std::string respelled;
  for (std::string_view text; !(text = reader.Next()).empty(); ++game.plies) {
    if (history) history->refused_move = text;
    if (static_cast<size_t>(game.plies) == kMostHalfMoves) {
      return absl::OutOfRangeError(
          absl::StrCat("the game is longer than ", kMostHalfMoves, " half-moves"));
    }
    if (record.piece_letters) text = respelled = record.piece_letters->ToEnglish(text);
    if (game.colors_swapped) text = respelled = WithRanksFlipped(text);
    std::optional<Move> move;
    const bool has_castled = mirrors_castling && PlayMirroredCastling(pos, text);
    const absl::Status fault = has_castled ? absl::OkStatus() : PlayWritten(pos, text, move);
    if (!fault.ok()) {
      if (record.termination == Termination::kIllegalMove && reader.Next().empty()) break;
      return Invalid(ColorName(pos.turn), "'s move ", pos.move_number,
                     game.colors_swapped ? " (colours exchanged)" : "", ": ", fault.message());
    }
    // The side that was White still begins each move.
    if (game.colors_swapped) pos.move_number += pos.turn == kBlack ? 1 : -1;
    if (!history) continue;
    history->positions.push_back(pos);
    if (move) {
      history->moves.push_back(*move);
    } else {
      history->moves.clear();
    }
  }
  if (history) history->refused_move = {};
  RETURN_IF_ERROR(reader.status());
  return game;
}

// Adds to the fault of the move `refused` the letters in which the game may be written.
absl::Status WithAdviceOnLetters(const absl::Status& fault, GameRecord record,
                                 std::string_view refused) {
  if (record.piece_letters || !absl::IsInvalidArgument(fault) || refused.empty()) return fault;
  for (const char* known :
       {"KDTLS", "RDTFC", "RDTAC", "RDTBC", "KDTLP", "KHWGS", "KDVSJ", "KVBFH", "Кр,Ф,Л,С,К"}) {
    const PieceLetters letters = *PieceLetters::Parse(known);
    record.piece_letters = &letters;
    if (PlayMainLine(record, nullptr).ok())
      return Invalid(fault.message(), "; the game can be read with --piece-letters ", known);
  }
  if (refused[0] < 'A' || refused[0] > 'Z' || ReadMoveText(refused) ||
      !ReadMoveText(refused.substr(1))) {
    return fault;
  }
  return Invalid(fault.message(),
                 "; if the moves are in another language, give its letters with --piece-letters");
}

}  // namespace

std::optional<GivenGame> GivenGameOf(const GameRecord& record, size_t plies) {
  if (record.fen.empty()) return std::nullopt;
  ReplayedGame game = Replay(record);
  if (game.colors_swapped || game.moves.size() + 1 != game.positions.size() ||
      ParseVariantName(record.variant)->castling != Castling::kAsUsual) {
    return std::nullopt;
  }
  game.moves.resize(std::min(plies, game.moves.size()));
  return GivenGame{std::string(record.fen), std::move(game.moves)};
}

bool LacksTurn(const GameRecord& record) {
  // The daemon took such a position for White's turn, and ruled on that.
  return IsBoardAlone(record.fen) && !HasMoves(record.movetext) &&
         record.origin != Origin::kDaemonLog;
}

bool StartsAsNewGame(const GameRecord& record) {
  if (record.fen.empty()) return true;
  const absl::StatusOr<NamedVariant> rules = ParseVariantName(record.variant);
  if (!rules.ok()) return false;
  const absl::StatusOr<FinalPosition> start = StartOf(record, *rules);
  if (!start.ok()) return false;
  // Chess960 shuffles the pieces, but fills the same squares.
  const Position& usual = StartPosition(rules->variant);
  return start->colors_swapped ? Count(start->pos.Occupied()) >= 48
                               : start->pos.by_color == usual.by_color;
}

ReplayedGame Replay(const GameRecord& record) {
  ReplayedGame game;
  const absl::Status status = PlayMainLine(record, &game).status();
  game.status = WithAdviceOnLetters(status, record, game.refused_move);
  return game;
}

absl::StatusOr<FinalPosition> ReplayToEnd(const GameRecord& record) {
  absl::StatusOr<FinalPosition> end = PlayMainLine(record, nullptr);
  if (!end.ok()) end = Replay(record).status;  // With its advice.
  return end;
}

}  // namespace flagfall
