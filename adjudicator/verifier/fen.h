// Reads the names and positions in a certificate, and the position that a caller gave.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "adjudicator/verifier/rules.h"

namespace flagfall::verifier {

struct Setup {
  Position pos;
  uint32_t clock = 0;  // Plies since the last capture or pawn move.
};

// Takes Lichess's API keys, such as "kingOfTheHill".
std::optional<Variant> ReadVariant(const std::string& key);

// "board turn castling en-passant [clock number] [+checks+checks]". Nothing is guessed or mended.
// The side that is not to move may be in check, as it can seem to be in an abstract state.
absl::StatusOr<Setup> ReadFen(const std::string& fen, Variant variant);

// A FEN as a caller may spell it: see "The caller's position" in docs/certificates.md. A right is
// dropped only if the pieces to use it are missing.
absl::StatusOr<Setup> ReadGivenFen(const std::string& fen, Variant variant);

// The board and the turn as in FEN, for messages.
std::string Describe(const Position& pos);

}  // namespace flagfall::verifier
