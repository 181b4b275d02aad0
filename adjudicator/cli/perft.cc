#include <iostream>
#include <memory>

#include "adjudicator/base/status.h"
#include "adjudicator/board/board.h"
#include "adjudicator/cli/command.h"
#include "adjudicator/cli/position_argument.h"
#include "adjudicator/notation/moves.h"

namespace flagfall {
namespace {

struct PerftArguments {
  PositionArgument position;
  int64_t depth = 0;
  bool divide = false;
};

absl::StatusOr<int> RunPerft(const PerftArguments& arguments) {
  ASSIGN_OR_RETURN(const Position pos, arguments.position.Parse());
  if (!arguments.divide || arguments.depth == 0) {
    std::cout << Perft(pos, arguments.depth) << '\n';
    return kExitDone;
  }
  uint64_t total = 0;
  for (Move move : LegalMoves(pos)) {
    const uint64_t leaves = Perft(Played(pos, move), arguments.depth - 1);
    std::cout << WriteUci(pos.variant, move) << ": " << leaves << '\n';
    total += leaves;
  }
  std::cout << total << '\n';
  return kExitDone;
}

}  // namespace

void AddPerft(Command root) {
  auto arguments = std::make_shared<PerftArguments>();
  Command command =
      root.Subcommand("perft", "Count the move sequences of a given length").ForDevelopers();
  arguments->position.AddTo(command);
  command.Number("DEPTH", arguments->depth, 0, 64, "In half-moves")
      .Require("DEPTH")
      .Flag("--divide", arguments->divide, "First print the count under each move")
      .Example("flagfall perft startpos 4 --variant horde")
      .Run([arguments] { return RunPerft(*arguments); });
}

}  // namespace flagfall
