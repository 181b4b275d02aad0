#include "adjudicator/cli/position_argument.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "adjudicator/base/descriptor.h"
#include "adjudicator/base/process.h"
#include "adjudicator/cli/engine_arguments.h"
#include "adjudicator/formats/containers/read_file.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

constexpr char kVariantHelp[] = "A Lichess variant, such as horde or threeCheck";

absl::Status ArgumentFault(const std::string& argument, const absl::Status& status) {
  return absl::InvalidArgumentError(absl::StrCat(argument, ": ", status.message()));
}

bool NamesFile(const std::string& word) {
  std::error_code error;
  return word == "-" || absl::EndsWithIgnoreCase(word, ".pgn") ||
         (word != "startpos" && std::filesystem::exists(word, error));
}

}  // namespace

void PositionArgument::AddTo(Command& command) {
  command.Text("FEN", "", fen_, "The position, in quotes or with \"_\" for spaces, or \"startpos\"")
      .Require("FEN")
      .Text("--variant", "NAME", variant_, kVariantHelp);
}

absl::StatusOr<Position> PositionArgument::Parse(BoardSize size) const {
  const absl::StatusOr<Variant> variant = ParseVariant(variant_);
  if (!variant.ok()) return ArgumentFault("--variant", variant.status());
  std::string fen = fen_;
  std::ranges::replace(fen, '_', ' ');
  absl::StatusOr<Position> pos = ParseFen(
      fen, *variant == Variant::kStandard ? VariantShownBy(fen).value_or(*variant) : *variant,
      size);
  if (!pos.ok()) return ArgumentFault("FEN", pos.status());
  return pos;
}

void GameArgument::AddTo(Command& command) {
  command
      .Texts(
          "POSITION", words_,
          "A FEN or \"startpos\", a list of moves, a link to a board editor or an analysis board, "
          "or a PGN file; by default any of these on standard input")
      .Text("--variant", "NAME", variant_, kVariantHelp)
      .Text("--moves", "MOVES", moves_, "Moves to play from there, in quotes, in SAN or UCI")
      .Text("--piece-letters", "LETTERS", piece_letters_, kPieceLettersHelp);
}

absl::StatusOr<std::unique_ptr<PastedGame>> GameArgument::Read() const {
  const absl::StatusOr<Variant> variant = ParseVariant(variant_);
  if (!variant.ok()) return ArgumentFault("--variant", variant.status());
  ReadOptions options{.variant = variant_};
  if (!piece_letters_.empty()) {
    absl::StatusOr<PieceLetters> letters = PieceLetters::Parse(piece_letters_);
    if (!letters.ok()) return ArgumentFault("--piece-letters", letters.status());
    options.piece_letters = *std::move(letters);
  }
  const absl::Status missing =
      absl::InvalidArgumentError("no position was given; see `flagfall help judge`");
  if (words_.empty() && IsTerminal(kStandardInput)) return missing;
  const std::string path = words_.empty() ? "-" : words_.front();
  if (words_.size() > 1 || !NamesFile(path)) {
    return ReadPasted(absl::StrJoin(words_, " "), options, moves_);
  }
  const std::string place = path == "-" ? "standard input" : Quoted(path);
  const absl::StatusOr<std::string> text = ReadTextFile(path, kMostRecordBytes);
  if (!text.ok()) return ArgumentFault(place, text.status());
  if (text->find_first_not_of(" \t\r\n") == std::string::npos) return ArgumentFault(place, missing);
  auto game = ReadPasted(*text, options, moves_);
  if (!game.ok()) return ArgumentFault(place, game.status());
  return game;
}

}  // namespace flagfall
