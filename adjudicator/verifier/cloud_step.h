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

class CloudStep {
 public:
  // Each is asked about a successor. A check, if there is one, comes from one of `checks`.
  using MayBeMate = absl::FunctionRef<bool(const Position& known, const Cloud&, Squares checks)>;
  using IsListed = absl::FunctionRef<bool(const Position& known, const Cloud&)>;

  CloudStep(Variant variant, Color winner, Meter& meter, MayBeMate may_be_mate, IsListed is_listed)
      : variant_(variant),
        winner_(winner),
        meter_(meter),
        may_be_mate_(may_be_mate),
        is_listed_(is_listed) {}

  // Fails if a move may win, or has a successor that is not listed.
  absl::Status CheckMoves(const Position& known, const Cloud& cloud);

 private:
  absl::Status CheckCapturesOn(Squares target, const Position& known, const Cloud& cloud);
  absl::Status CheckMove(const Position& known, Move move, const Cloud& cloud, Squares vacated);
  absl::Status CheckSuccessor(Position known, Cloud cloud, Squares vacated);

  const Variant variant_;
  const Color winner_;
  Meter& meter_;
  const MayBeMate may_be_mate_;
  const IsListed is_listed_;
};

}  // namespace flagfall::verifier
