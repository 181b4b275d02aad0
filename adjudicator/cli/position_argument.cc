#include "adjudicator/cli/position_argument.h"

#include "absl/strings/str_cat.h"
#include "adjudicator/notation/names.h"

namespace flagfall {

void PositionArgument::AddTo(Command& command) {
  command.Text("FEN", fen_, "The position, in quotes, or \"startpos\"")
      .Require("FEN")
      .Text("--variant", variant_, "A Lichess variant, such as horde or threeCheck");
}

absl::StatusOr<Position> PositionArgument::Parse(BoardSize size) const {
  const auto fault = [](const char* argument, const absl::Status& status) {
    return absl::InvalidArgumentError(absl::StrCat(argument, ": ", status.message()));
  };
  const absl::StatusOr<Variant> variant = ParseVariant(variant_);
  if (!variant.ok()) return fault("--variant", variant.status());
  absl::StatusOr<Position> pos = ParseFen(fen_, *variant, size);
  if (!pos.ok()) return fault("FEN", pos.status());
  return pos;
}

}  // namespace flagfall
