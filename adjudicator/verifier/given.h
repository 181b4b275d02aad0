// Ties a certificate to the question that was asked. Its FEN is written by the prover's side, from
// what that side made of the caller's text, so by itself it would hide a right lost on the way in.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "absl/status/status.h"

namespace flagfall::verifier {

// Squares count from a1 = 0 to h8 = 63. To castle, the king moves onto its own rook.
struct GivenMove {
  uint8_t from;  // Equals `to` in a drop.
  uint8_t to;
  uint8_t role;  // What the piece is once it lands, from pawn = 0 to king = 5.
};

// OK only if `moves` lead from `given_fen`, as the caller spelt it, to the position of a
// certificate's `claimed_fen`. The claim may have a lower clock, which allows more games, and may
// leave out an en passant square on which no capture is legal. `variant` is as in a certificate.
absl::Status CheckClaim(const std::string& variant, const std::string& given_fen,
                        std::span<const GivenMove> moves, const std::string& claimed_fen);

}  // namespace flagfall::verifier
