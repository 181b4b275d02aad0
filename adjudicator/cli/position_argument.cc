#include "adjudicator/cli/position_argument.h"

#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "adjudicator/base/descriptor.h"
#include "adjudicator/base/process.h"
#include "adjudicator/base/status.h"
#include "adjudicator/cli/engine_arguments.h"
#include "adjudicator/formats/containers/read_file.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

constexpr char kVariantHelp[] = "A Lichess variant, such as horde or threeCheck";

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
  ASSIGN_OR_RETURN(Variant variant, At("--variant", ParseVariant(variant_)));
  const std::string fen = Fen();
  if (variant == Variant::kStandard) variant = VariantShownBy(fen).value_or(variant);
  return At("FEN", ParseFen(fen, variant, size));
}

std::string PositionArgument::Fen() const { return absl::StrReplaceAll(fen_, {{"_", " "}}); }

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
  RETURN_IF_ERROR(At("--variant", ParseVariant(variant_).status()));
  ReadOptions options{.variant = variant_};
  if (!piece_letters_.empty()) {
    ASSIGN_OR_RETURN(options.piece_letters,
                     At("--piece-letters", PieceLetters::Parse(piece_letters_)));
  }
  const absl::Status missing = Invalid("no position was given; see `flagfall help judge`");
  if (words_.empty() && IsTerminal(kStandardInput)) return missing;
  const std::string path = words_.empty() ? "-" : words_.front();
  if (words_.size() > 1 || !NamesFile(path)) {
    return ReadPasted(absl::StrJoin(words_, " "), options, moves_);
  }
  const std::string place = path == "-" ? "standard input" : Quoted(path);
  const absl::StatusOr<std::string> text = At(place, ReadTextFile(path, kMostRecordBytes));
  if (absl::IsOutOfRange(text.status())) {
    return Invalid(text.status().message(), "; `flagfall audit` examines an archive of games");
  }
  RETURN_IF_ERROR(text.status());
  if (text->find_first_not_of(" \t\r\n") == std::string::npos) return At(place, missing);
  return At(place, ReadPasted(*text, options, moves_));
}

}  // namespace flagfall
