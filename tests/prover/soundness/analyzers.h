// What the fuzzer can put to the test: the prover, or one of its rules alone.
#pragma once

#include <cstdint>
#include <functional>

#include "adjudicator/prover/analysis.h"
#include "tests/prover/soundness/plain_search.h"

namespace flagfall {

using Analyzer = std::function<Analysis(const Question&)>;

Query QueryOf(const Question& question, Effort effort = Effort::kFull, uint64_t max_nodes = 0);

Analyzer WholeProver(Effort effort, uint64_t max_nodes = 0);

// The prover tries these only where they look likely, or after a search for a win has failed. That
// would hide a fault in most of the positions that have it.
Analyzer BlockadeAlone();  // With its split into cases.
Analyzer RelaxedSearchAlone(uint64_t max_nodes);

}  // namespace flagfall
