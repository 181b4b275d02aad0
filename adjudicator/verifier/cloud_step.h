// The moves from one abstract state: see clouds.h.
#pragma once

#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "adjudicator/verifier/meter.h"
#include "adjudicator/verifier/rules.h"

namespace flagfall::verifier {

struct Swarm {
  Color color;
  std::optional<Role> role;  // None if wild.
  int count;                 // Not used if wild.
  Squares region;
};
using Cloud = absl::InlinedVector<Swarm, 10>;

// Drops the squares that known pieces hold, and the swarms that are empty.
Cloud Trimmed(const Cloud& cloud, const Position& known);

// Then a capture does more than take a piece off the board.
inline bool CapturesHaveEffects(Variant variant) {
  return variant == Variant::kAtomic || variant == Variant::kCrazyhouse;
}

struct CloudStep {
  Color winner;
  Meter& meter;
  // Each is asked about a successor. A check, if there is one, comes from one of `checks`.
  absl::FunctionRef<bool(const Position& known, const Cloud&, Squares checks)> may_be_mate;
  absl::FunctionRef<bool(const Position& known, const Cloud&)> is_listed;
};

// Fails if a move may win, or has a successor that is not listed.
absl::Status CheckMoves(const CloudStep& step, const Position& known, const Cloud& cloud);

}  // namespace flagfall::verifier
