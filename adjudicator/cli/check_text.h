// What `flagfall check` shows a person.
#pragma once

#include <string>

#include "adjudicator/check/outcome.h"
#include "adjudicator/engine/engine.h"

namespace flagfall {

class EvidenceDescriber {
 public:
  // The FEN, the board, and the ruling, proof or winning line. Every line is indented.
  std::string Describe(const CheckEvidence& evidence);

 private:
  std::string DescribeSide(const Position& pos, Color side, const Evidence* known);

  Engine engine_;
  int described_ = 0;
};

// "name:line: message", and the line's end.
std::string DescribeOutcome(const std::string& name, const Outcome& outcome);

}  // namespace flagfall
