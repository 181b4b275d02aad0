// Holds the prover's answers against the checker of certificates, and against plain search.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "adjudicator/prover/prover.h"
#include "tests/prover/soundness/analyzers.h"
#include "tests/prover/soundness/breeder.h"
#include "tests/prover/soundness/plain_search.h"

namespace flagfall {

struct ProofCounts {
  int64_t complete = 0;     // Plain search visited everything and found no win.
  int64_t up_to_limit = 0;  // It found none before its state limit.
  int64_t refuted = 0;
  int64_t accepted = 0;  // By the checker, whatever plain search made of it.

  int64_t Total() const { return complete + up_to_limit + refuted; }
};

struct Findings {
  int64_t questions = 0;
  int64_t proofs = 0;
  int64_t lines = 0;
  std::map<Reason, ProofCounts> by_reason;
  std::vector<std::string> faults;  // A line for each false draw, rejected proof or bad line.
};

class Examiner {
 public:
  // With a `state_limit` of 0, only the checker is asked.
  Examiner(Analyzer analyzer, size_t state_limit);

  // Asks one question and tests the answer.
  void Examine(const Question& question);
  // Goes on until `proofs` distinct proofs have been tested, new ones have dried up, or ten
  // faults have been found.
  void Fuzz(Breeder& breeder, int64_t proofs);

  const Findings& findings() const { return findings_; }

 private:
  Analysis Ask(const Question& question);
  void TestProof(const Question& question, const Analysis& analysis);
  PlainSearch::Outcome Search(const Question& question, std::vector<Move>& line);
  bool FindsWinAfter(const Question& question, std::vector<Move>& line);
  bool HasHadItsShare(Reason reason);
  void Report(const std::string& fault, const Question& question, const Analysis& analysis,
              std::span<const Move> line, const std::string& detail = "");

  Analyzer analyzer_;
  Prover second_opinion_;
  size_t state_limit_;
  PlainSearch search_;
  Findings findings_;
};

}  // namespace flagfall
