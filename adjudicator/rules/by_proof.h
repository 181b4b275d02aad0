// The rulings that rest on the prover's verdict, with their wording and their evidence.
#pragma once

#include <optional>
#include <string>

#include "adjudicator/prover/analysis.h"
#include "adjudicator/rules/incident.h"
#include "adjudicator/rules/ruling.h"

namespace flagfall {

// The player loses, unless `analysis` proves that the opponent cannot win.
Ruling ForfeitUnlessProven(const Incident& incident, Analysis analysis);

// Asks whether a position is dead, which is to say that neither side can ever win.
class DeadPositionTest {
 public:
  // Asks about `first`, and about the other side only if `first` cannot win.
  DeadPositionTest(const Incident& incident, Analyst& analyst, Color first = kWhite);

  // For when it matters that a position is not dead: if `first` was left undetermined, asks about
  // the other side as well.
  void LookForAWin(const Incident& incident, Analyst& analyst);

  bool IsDead() const;
  bool IsWinnable() const;

  // If it is dead: a clause to follow "because".
  std::string WhyDead() const;

  // Adds the evidence, and a remark if a search left the question open.
  Ruling AddTo(Ruling ruling) &&;

 private:
  Color first_side_;
  Analysis first_;
  std::optional<Analysis> second_;
};

}  // namespace flagfall
