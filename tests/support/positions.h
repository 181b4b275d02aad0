// Positions for tests, from text that the test itself supplies.
#pragma once

#include <cstdlib>
#include <iostream>
#include <string_view>

#include "adjudicator/notation/fen.h"

namespace flagfall {

inline Position Fen(std::string_view fen, Variant variant = Variant::kStandard,
                    BoardSize size = BoardSize::kFull) {
  const absl::StatusOr<Position> pos = ParseFen(fen, variant, size);
  if (!pos.ok()) {
    std::cerr << fen << ": " << pos.status() << '\n';
    std::abort();
  }
  return *pos;
}

}  // namespace flagfall
