#include "adjudicator/formats/replay.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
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

absl::StatusOr<FinalPosition> StartOf(const GameRecord& record, NamedVariant rules) {
  FinalPosition start{StartPosition(rules.variant)};
  if (!record.fen.empty()) {
    start.colors_swapped = TraitsOf(rules.variant).HasHorde() && HasBlackHorde(record.fen);
    const absl::StatusOr<Position> pos =
        start.colors_swapped ? ParseFen(FenWithColorsSwapped(record.fen), rules.variant)
                             : ParseFen(record.fen, rules.variant);
    if (!pos.ok()) {
      return absl::InvalidArgumentError(absl::StrCat("bad FEN: ", pos.status().message()));
    }
    start.pos = *pos;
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
      for (; squares; squares &= squares - 1) flipped |= Bitboard{1} << (First(squares) ^ 7);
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
    if (InCheck(pos)) return absl::InvalidArgumentError("a null move leaves the king in check");
    pos.move_number += pos.turn;
    pos = AfterPassing(pos);
    return absl::OkStatus();
  }
  if (!move) {
    const absl::StatusOr<Move> plain = ParseMove(pos, PlainMoveText(text));
    if (!plain.ok()) return plain.status();
    move = *plain;
  }
  Play(pos, *move);
  return absl::OkStatus();
}

// Plays a record's main line in the general way, one move at a time.
class MovePlayer {
 public:
  explicit MovePlayer(const GameRecord& record) : record_(record) {
    const absl::StatusOr<NamedVariant> rules = ParseVariantName(record.variant);
    if (!record.status.ok() || !rules.ok()) {
      game_ = record.status.ok() ? rules.status() : record.status;
      return;
    }
    mirrors_castling_ = rules->castling == Castling::kMirrored;
    game_ = StartOf(record, *rules);
  }

  absl::StatusOr<FinalPosition>& game() { return game_; }
  std::string_view move() const { return move_; }

  bool TryFast() {
    if (record_.piece_letters || mirrors_castling_) return false;
    const std::optional<int> plies = TryFastReplay(record_.movetext, game_->pos);
    game_->plies = plies.value_or(0);
    return plies.has_value();
  }

  // Calls `visit` after each half-move.
  template <typename Visit>
  absl::Status PlayAll(Visit visit) {
    MainLineReader reader(record_.movetext);
    while (!(move_ = reader.Next()).empty()) {
      if (static_cast<size_t>(game_->plies) == kMostHalfMoves) {
        return absl::OutOfRangeError(
            absl::StrCat("the game is longer than ", kMostHalfMoves, " half-moves"));
      }
      if (const absl::Status status = PlayOne(); !status.ok()) {
        if (record_.termination == Termination::kIllegalMove && reader.Next().empty()) break;
        return absl::InvalidArgumentError(absl::StrCat(
            ColorName(game_->pos.turn), "'s move ", game_->pos.move_number,
            game_->colors_swapped ? " (colours exchanged)" : "", ": ", status.message()));
      }
      visit(game_->pos, played_);
    }
    move_ = {};
    return reader.status();
  }

 private:
  absl::Status PlayOne() {
    Position& pos = game_->pos;
    std::string_view text = move_;
    if (record_.piece_letters) text = respelled_ = record_.piece_letters->ToEnglish(text);
    if (game_->colors_swapped) text = respelled_ = WithRanksFlipped(text);
    played_.reset();
    if (!mirrors_castling_ || !PlayMirroredCastling(pos, text)) {
      if (absl::Status status = PlayWritten(pos, text, played_); !status.ok()) return status;
    }
    // The side that was White still begins each move.
    if (game_->colors_swapped) pos.move_number += pos.turn == kBlack ? 1 : -1;
    ++game_->plies;
    return absl::OkStatus();
  }

  const GameRecord& record_;
  absl::StatusOr<FinalPosition> game_;
  bool mirrors_castling_ = false;
  std::string_view move_;
  std::optional<Move> played_;
  std::string respelled_;
};

// Adds to the fault of the move `refused` the letters in which the game may be written.
absl::Status WithAdviceOnLetters(const absl::Status& fault, GameRecord record,
                                 std::string_view refused) {
  if (record.piece_letters || !absl::IsInvalidArgument(fault) || refused.empty()) return fault;
  const auto advise = [&](const std::string& advice) {
    return absl::InvalidArgumentError(absl::StrCat(fault.message(), "; ", advice));
  };
  for (const char* known :
       {"KDTLS", "RDTFC", "RDTAC", "RDTBC", "KDTLP", "KHWGS", "KDVSJ", "KVBFH", "Кр,Ф,Л,С,К"}) {
    const PieceLetters letters = *PieceLetters::Parse(known);
    record.piece_letters = &letters;
    if (MovePlayer(record).PlayAll([](const auto&...) {}).ok()) {
      return advise(absl::StrCat("the game can be read with --piece-letters ", known));
    }
  }
  if (refused[0] < 'A' || refused[0] > 'Z' || ReadMoveText(refused) ||
      !ReadMoveText(refused.substr(1))) {
    return fault;
  }
  return advise("if the moves are in another language, give its letters with --piece-letters");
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
  MovePlayer player(record);
  ReplayedGame game;
  game.status = player.game().status();
  if (!game.status.ok()) return game;
  game.colors_swapped = player.game()->colors_swapped;
  game.positions.push_back(player.game()->pos);
  const absl::Status status = player.PlayAll([&](const Position& pos, std::optional<Move> move) {
    game.positions.push_back(pos);
    move ? game.moves.push_back(*move) : game.moves.clear();
  });
  game.refused_move = player.move();
  game.status = WithAdviceOnLetters(status, record, player.move());
  return game;
}

absl::StatusOr<FinalPosition> ReplayToEnd(const GameRecord& record) {
  MovePlayer player(record);
  if (player.game().ok() && !player.TryFast()) {
    const absl::Status status = player.PlayAll([](const auto&...) {});
    if (!status.ok()) return WithAdviceOnLetters(status, record, player.move());
  }
  return std::move(player.game());
}

}  // namespace flagfall
