// Evidence beyond what a search leaves behind: short lines for people, certificates for programs.
#pragma once

#include <array>
#include <memory>

#include "absl/status/statusor.h"
#include "adjudicator/base/memory_pool.h"
#include "adjudicator/prover/prover.h"
#include "proto/flagfall/v1/flagfall.pb.h"

namespace flagfall {

struct EvidenceWanted {
  bool for_people = false;  // A shorter winning line, and the moves where play is forced.
  bool certificate = false;
  bool verify = false;    // A proof stands only if the independent checker accepts it.
  bool in_haste = false;  // This is a first try, with no time to shorten a line.
};

// Stands between a rule book and the prover, for the questions about one position.
class EvidenceGatherer final : public Analyst {
 public:
  EvidenceGatherer(Prover& prover, const EvidenceWanted& wanted,
                   MemoryPool& memory = MemoryPool::OfProcess())
      : prover_(prover), wanted_(wanted), memory_(memory) {}

  Analysis Analyze(const Position& pos, const Query& query) override;
  // The same for an answer that the prover has already given.
  Analysis Examine(Analysis analysis, const Position& pos, const Query& query);

  // Completes the message that was made from the last answer about its side.
  void AddEvidence(v1::Analysis& out);
  void AddEvidence(v1::Ruling& out);

  // Whether `in_haste` left a line unshortened.
  bool put_off_shortening() const { return put_off_shortening_; }
  int rejected_proofs() const { return rejected_proofs_; }

 private:
  struct Proved {
    Position pos;
    Query query;
    Proof proof;
    absl::StatusOr<v1::Certificate> certificate = absl::UnknownError("");
  };

  Prover& prover_;
  EvidenceWanted wanted_;
  MemoryPool& memory_;
  std::array<std::unique_ptr<Proved>, 2> proved_;
  bool put_off_shortening_ = false;
  int rejected_proofs_ = 0;
};

// The prover's answer as a message, with all the evidence that is wanted. `out` starts empty.
void ToProtoWithEvidence(const Analysis& analysis, const Position& pos, const Query& query,
                         const EvidenceWanted& wanted, Prover& prover, v1::Analysis& out);

}  // namespace flagfall
