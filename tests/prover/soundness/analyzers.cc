#include "tests/prover/soundness/analyzers.h"

#include <memory>

#include "adjudicator/board/board.h"
#include "adjudicator/prover/proofs/blockade.h"
#include "adjudicator/prover/proofs/lone_man.h"
#include "adjudicator/prover/proofs/relaxed_search.h"
#include "adjudicator/prover/prover.h"

namespace flagfall {

Analyzer WholeProver(Effort effort, uint64_t max_nodes) {
  return [=, prover = std::make_shared<Prover>()](const Question& question) {
    return prover->Analyze(question.pos,
                           {question.winner, effort, {max_nodes, question.move_limit}});
  };
}

Analyzer BlockadeAlone() {
  return [](const Question& question) {
    const auto& [pos, winner, move_limit] = question;
    Analysis analysis;
    if (EndingOf(pos).IsOver()) return analysis;
    // Where the material settles it, the lone man's proof is true and tells nothing.
    const bool lone_man =
        HasLoneMan(pos, winner) && InsufficientMaterial(pos, winner) == MaterialRule::kNone;
    if (const auto blockade = ProveBlockade(pos, winner)) {
      analysis.outcome = *blockade;
    } else if (const auto lone = lone_man ? ProveLoneManCannotMate(pos, winner) : std::nullopt) {
      analysis.outcome = *lone;
    }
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
    }
    return analysis;
  };
}

}  // namespace flagfall
