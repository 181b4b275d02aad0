// Makes questions whose answer is likely to be "unwinnable", or only just "winnable".
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "adjudicator/prover/analysis.h"
#include "tests/prover/soundness/plain_search.h"
#include "tests/support/random_positions.h"

namespace flagfall {

// It starts from walls, cages, tombs, small material and given seeds, and mutates what has been
// proven: an unsound rule shows at the edge of the positions that it covers.
class Breeder {
 public:
  Breeder(Variant variant, uint64_t seed);

  // The position may be of any variant; it is adapted.
  void AddSeed(const Question& question) { seeds_.push_back(question); }
  Question Next();
  // A valid question that differs from `question` by one small change, or by chance not at all.
  Question Neighbour(const Question& question);
  // Makes a proven question a parent. Each kind of proof gets the same share of the offspring.
  void Keep(const Question& question, Reason reason);

 private:
  Question Parent();
  Position Wall();
  Position Cage();
  Position Tomb();
  Position Adapted(Position setup);
  void Mutate(Question& question);
  void MutateMen(Position& setup);
  void MutateVariantState(Position& setup);

  Variant variant_;
  Dice dice_;
  std::vector<Question> seeds_;
  std::map<Reason, std::vector<Question>> proven_;
};

}  // namespace flagfall
