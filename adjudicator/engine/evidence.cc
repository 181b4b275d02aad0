#include "adjudicator/engine/evidence.h"

#include <algorithm>
#include <new>
#include <string>
#include <utility>

#include "adjudicator/certifier/certifier.h"
#include "adjudicator/engine/analysis_message.h"
#include "adjudicator/prover/evidence/forced_tree.h"
#include "adjudicator/verifier/verifier.h"

namespace flagfall {
namespace {

absl::Status AllocationFailed() { return absl::ResourceExhaustedError("memory ran out"); }

absl::StatusOr<v1::Certificate> MakeCertificate(const Position& pos, const Query& query,
                                                const Proof& proof, MemoryPool& memory) try {
  return Certify(pos, query, proof, memory);
} catch (const std::bad_alloc&) {
  return AllocationFailed();
}

absl::Status CheckCertificate(const v1::Certificate& certificate, const SearchLimits& search,
                              const MemoryPool& memory) try {
  verifier::Limits limits;
  const size_t spare = memory.capacity() - std::min(memory.taken(), memory.capacity());
  limits.max_bytes = std::min<uint64_t>(limits.max_bytes, spare);
  limits.interrupted = [&] { return search.IsInterrupted(); };
  return verifier::Verify(certificate, limits);
} catch (const std::bad_alloc&) {
  return AllocationFailed();
}

void AddForcedTree(const Position& pos, const ForcedTree& tree, v1::Analysis& out) {
  for (const ForcedTree::Line& line : tree.lines) {
    v1::ForcedLine& message = *out.mutable_proof()->add_lines();
    AddMoves(line.moves, pos.variant, *message.mutable_moves());
    message.set_end(line.end);
  }
  out.mutable_proof()->set_all_lines(tree.all_lines);
  if (std::string only = ExplainOnlyLine(pos, tree); !only.empty()) {
    out.set_explanation(std::move(only));
  }
}

}  // namespace

Analysis EvidenceGatherer::Analyze(const Position& pos, const Query& query) {
  return Examine(prover_.Analyze(pos, query), pos, query);
}

Analysis EvidenceGatherer::Examine(Analysis analysis, const Position& pos, const Query& query) {
  if (wanted_.for_people && !analysis.line().empty()) {
    if (wanted_.in_haste) {
      put_off_shortening_ = true;
    } else {
      analysis.outcome = Win{prover_.Shorten(pos, query, analysis.line())};
    }
  }
  const bool certifies = wanted_.certificate || wanted_.verify;
  if (!analysis.proof() || !(certifies || wanted_.for_people)) return analysis;
  auto& proved = proved_[query.winner];
  proved = std::make_unique<Proved>(Proved{pos, query, *analysis.proof()});
  if (certifies) proved->certificate = MakeCertificate(pos, query, proved->proof, memory_);
  if (wanted_.verify && !(proved->certificate.ok() &&
                          CheckCertificate(*proved->certificate, query.limits, memory_).ok())) {
    analysis.outcome =
        query.limits.IsInterrupted() ? Undetermined::kInterrupted : Undetermined::kNotVerified;
    rejected_proofs_ += !analysis.IsCutShort();
  }
  return analysis;
}

void EvidenceGatherer::AddEvidence(v1::Analysis& out) {
  const Proved* proved = proved_[WinnerOf(out)].get();
  if (proved == nullptr || out.verdict() != v1::VERDICT_UNWINNABLE) return;
  out.set_verified(wanted_.verify);
  if (wanted_.certificate && proved->certificate.ok()) {
    *out.mutable_certificate() = *proved->certificate;
  } else if (wanted_.certificate) {
    out.set_no_certificate(std::string(proved->certificate.status().message()));
  }
  if (wanted_.for_people) {
    AddForcedTree(proved->pos, ListForcedLines(proved->pos, proved->query, proved->proof, prover_),
                  out);
  }
}

void EvidenceGatherer::AddEvidence(v1::Ruling& out) {
  if (out.has_analysis()) AddEvidence(*out.mutable_analysis());
  if (out.has_other_analysis()) AddEvidence(*out.mutable_other_analysis());
}

void ToProtoWithEvidence(const Analysis& analysis, const Position& pos, const Query& query,
                         const EvidenceWanted& wanted, Prover& prover, v1::Analysis& out) {
  EvidenceGatherer gatherer(prover, wanted);
  ToProto(gatherer.Examine(analysis, pos, query), pos, query.winner, out);
  gatherer.AddEvidence(out);
}

}  // namespace flagfall
