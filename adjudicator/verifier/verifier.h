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
#include <functional>

#include "absl/status/status.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall::verifier {

inline constexpr uint32_t kFormatVersion = 1;

struct Limits {
  // A step is about the work of making one move. The default is a minute or two.
  uint64_t max_steps = 500'000'000;
  // For the checker's own tables.
  uint64_t max_bytes = uint64_t{1} << 30;
  // Asked about once a millisecond, if set.
  std::function<bool()> interrupted = nullptr;
  // If set, it is asked for the tables' bytes, a megabyte at a time after the first.
  std::function<bool(size_t bytes)> take_memory = nullptr;
};

// OK only if the certificate's winner cannot win from its position by any sequence of legal moves.
// Otherwise kInvalidArgument with the fault, kResourceExhausted at a limit, or kCancelled.
absl::Status Verify(const v1::Certificate& certificate, const Limits& limits = {});

}  // namespace flagfall::verifier
