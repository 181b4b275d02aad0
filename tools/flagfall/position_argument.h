// The FEN and --variant that several subcommands take.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "adjudicator/notation/fen.h"
#include "tools/flagfall/command.h"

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

}  // namespace flagfall
