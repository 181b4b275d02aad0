// The letters that other languages give the pieces in a move: "Sf3" is German for "Nf3".
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace flagfall {

class PieceLetters {
 public:
  // Those of king, queen, rook, bishop and knight: "KDTLS". Commas part them where a piece has
  // several: "Кр,Ф,Л,С,К".
  static absl::StatusOr<PieceLetters> Parse(std::string_view letters);

  std::string ToEnglish(std::string_view move) const;

 private:
  std::array<std::string, 5> letters_;
};

}  // namespace flagfall
