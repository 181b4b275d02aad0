// The FEN and --variant that several subcommands take.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/notation/fen.h"

namespace flagfall {

class PositionArgument {
 public:
  void AddTo(Command& command);
  // The error names the argument at fault.
  absl::StatusOr<Position> Parse(BoardSize size = BoardSize::kFull) const;

 private:
  std::string fen_;
  std::string variant_ = "standard";
};

// For an option that names a side; one that was not given names none.
inline const std::vector<std::string> kSideChoices = {"white", "black"};
inline std::optional<Color> ChosenSide(const std::string& choice) {
  if (choice.empty()) return std::nullopt;
  return choice == "white" ? kWhite : kBlack;
}

}  // namespace flagfall
