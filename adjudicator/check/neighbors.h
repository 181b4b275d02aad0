// The questions that are one step from another. All of them may be put to a child.
#pragma once

#include <vector>

#include "adjudicator/check/referee.h"

namespace flagfall {

// With one piece, one pair of locked pawns or one right fewer.
std::vector<Question> SimplerQuestions(const Question& question);

// The positions along the winning line, the last first.
std::vector<Question> LaterQuestions(const CheckEvidence& evidence);

// With one more piece, a pawn for a piece, or the other colours, shades or turn. They depend on the
// question alone, not on --seed.
std::vector<Question> VariedQuestions(const Question& question);

}  // namespace flagfall
