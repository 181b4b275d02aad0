// Turns a proof into a certificate that adjudicator/verifier can check; docs/certificates.md has
// the format. This is a pass of its own, which repeats any search, so that other queries pay
// nothing. Nothing here has to be sound: the checker takes none of it on trust.
#pragma once

#include "absl/status/statusor.h"
#include "adjudicator/base/memory_pool.h"
#include "adjudicator/board/position.h"
#include "adjudicator/prover/analysis.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

// `proof` is the prover's answer to `query` about `pos`. The query's deadline and stop flag are
// heeded, but not its node budget. An error's message says why there is no certificate: kCancelled
// or kResourceExhausted for want of time or room, and kInternal if the proof does not stand up.
absl::StatusOr<v1::Certificate> Certify(const Position& pos, const Query& query, const Proof& proof,
                                        MemoryPool& memory = MemoryPool::OfProcess());

}  // namespace flagfall
