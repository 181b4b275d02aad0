// The position and --variant that several subcommands take.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/formats/pasted/pasted.h"
#include "adjudicator/notation/fen.h"

namespace flagfall {

// One FEN. Errors name the argument at fault.
class PositionArgument {
 public:
  void AddTo(Command& command);
  absl::StatusOr<Position> Parse(BoardSize size = BoardSize::kFull) const;
  std::string Fen() const;

 private:
  std::string fen_;
  std::string variant_ = "standard";
};

// Whatever ReadPasted() takes: as one word or several, in a file, or on standard input.
class GameArgument {
 public:
  void AddTo(Command& command);
  absl::StatusOr<std::unique_ptr<PastedGame>> Read() const;

 private:
  std::vector<std::string> words_;
  std::string variant_;
  std::string moves_;
  std::string piece_letters_;
};

// For an option that names a side; one that was not given names none.
inline const std::vector<std::string> kSideChoices = {"white", "black"};
inline std::optional<Color> ChosenSide(const std::string& choice) {
  if (choice.empty()) return std::nullopt;
  return choice == "white" ? kWhite : kBlack;
}

}  // namespace flagfall
