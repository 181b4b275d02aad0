// What `flagfall check` shows a person.
#pragma once

#include <string>

#include "adjudicator/check/outcome.h"
#include "adjudicator/prover/prover.h"

namespace flagfall {

class EvidenceDescriber {
 public:
  // The FEN, the board, and the ruling, proof or winning line. Every line is indented.
  std::string Describe(const CheckEvidence& evidence);

 private:
  std::string DescribeAnalysis(const Position& pos, const Analysis& analysis, Color side);

  Prover prover_;
  int described_ = 0;
};

// "name:line: message", and the line's end.
std::string DescribeOutcome(const std::string& name, const Outcome& outcome);

}  // namespace flagfall
