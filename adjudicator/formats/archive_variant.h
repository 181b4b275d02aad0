// The names that other servers and programs give to rules that Flagfall knows.
#pragma once

#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"
#include "adjudicator/board/types.h"

namespace flagfall {

enum class Castling : uint8_t {
  kAsUsual,
  kNever,
  kMirrored,  // A king may start on the d-file, and then castles as in a mirror.
};

struct ArchiveVariant {
  Variant variant = Variant::kStandard;
  Castling castling = Castling::kAsUsual;
};

// Takes all that ParseVariant() does too. A game that only resembles a known one, such as Suicide,
// is refused with the difference.
absl::StatusOr<ArchiveVariant> ParseArchiveVariant(std::string_view name);

}  // namespace flagfall
