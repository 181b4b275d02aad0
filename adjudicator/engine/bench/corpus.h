// The positions built into `flagfall bench`, and the one number that sums up the searches on them.
#pragma once

#include <cstdint>
#include <vector>

#include "adjudicator/prover/analysis.h"

namespace flagfall {

struct BenchQuestion {
  Position pos;
  Color winner;
};

// In all ten variants.
std::vector<BenchQuestion> BenchCorpus();

struct BenchRound {
  std::vector<double> micros;
  size_t undetermined = 0;
  uint64_t nodes = 0;
};

// Without the checker. Each question keeps its best time of all the rounds.
BenchRound TimeProver(const std::vector<BenchQuestion>& questions, Query query, int64_t rounds);

// The nodes that the prover and the best-play search spend on the corpus, plus the length of each
// line that they find. It changes when a search does, and is the same on every build and machine.
uint64_t NodeSignature();

}  // namespace flagfall
