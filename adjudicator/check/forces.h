// The material of a question, by which mistakes are told apart.
#pragma once

#include "adjudicator/check/referee.h"
#include "adjudicator/material/army.h"

namespace flagfall {

// Pieces in hand count, and so do kings that are ordinary pieces, as queens.
struct Forces {
  Army own;  // Of the side that is asked about.
  Army other;

  static Forces Of(const Question& question);

  int Size() const { return own.Size() + other.Size(); }
  Forces WithShadesSwapped() const { return {own.WithShadesSwapped(), other.WithShadesSwapped()}; }
  // Promotions and an exchange of the shades allowed.
  bool Include(const Forces& fewer) const;
};

}  // namespace flagfall
