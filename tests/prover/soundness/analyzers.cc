#include "tests/prover/soundness/analyzers.h"

#include <memory>

#include "adjudicator/board/board.h"
#include "adjudicator/prover/proofs/relaxed_search.h"
#include "adjudicator/prover/proofs/static_proofs.h"
#include "adjudicator/prover/prover.h"

namespace flagfall {

Query QueryOf(const Question& question, Effort effort, uint64_t max_nodes) {
  return {question.winner, effort, {max_nodes, question.move_limit}};
}

Analyzer WholeProver(Effort effort, uint64_t max_nodes) {
  return [=, prover = std::make_shared<Prover>()](const Question& question) {
    return prover->Analyze(question.pos, QueryOf(question, effort, max_nodes));
  };
}

Analyzer BlockadeAlone() {
  return [](const Question& question) {
    const auto& [pos, winner, move_limit] = question;
    Analysis analysis;
    // Where the material settles it, a blockade is true and tells nothing.
    if (EndingOf(pos).IsOver() || InsufficientMaterial(pos, winner) != MaterialRule::kNone) {
      return analysis;
    }
    if (std::optional<Proof> proof = ProveStatically(pos, winner)) analysis.outcome = *proof;
    return analysis;
  };
}

Analyzer RelaxedSearchAlone(uint64_t max_nodes) {
  return [=, search = std::make_shared<RelaxedSearch>()](const Question& question) {
    Analysis analysis;
    if (EndingOf(question.pos).IsOver()) return analysis;
    const SearchLimits limits{.max_nodes = max_nodes};
    Budget budget(limits);
    search->Start(question.pos, question.winner);
    if (search->Resume(max_nodes, budget) == RelaxedSearch::Outcome::kProven) {
      analysis.outcome = RelaxedSearchProof{search->positions()};
      analysis.nodes = budget.spent();
    }
    return analysis;
  };
}

}  // namespace flagfall
