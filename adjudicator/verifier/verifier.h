// The checker of certificates. It shares no chess code with the rest of Flagfall, and is written to
// be read by someone who doubts it. docs/certificates.md specifies what it does. Read in this
// order:
//
//   squares.h, rules.*, fen.*   the board and the rules of the ten variants
//   verifier.cc                 follows every legal move until one of three lemmas applies:
//   material.*                  too few pieces are left
//   blockades.*                 the pieces are confined
//   clouds.*                    the position is in a closed set of abstract states
//   placement.*                 for all three: could these pieces be placed so as to win?
#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "adjudicator/verifier/meter.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall::verifier {

inline constexpr uint32_t kFormatVersion = 1;

// OK only if the certificate's winner cannot win from its position by any sequence of legal moves.
// Otherwise kInvalidArgument with the fault, kResourceExhausted at a limit, or kCancelled.
absl::Status Verify(const v1::Certificate& certificate, const Limits& limits = {});

}  // namespace flagfall::verifier
