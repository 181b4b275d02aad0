// What a game's result should have been, and whom the real one wronged. It all follows from the
// fields that findings have always had, so stored ones can be brought up to date.
#pragma once

#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

// Sets `correct_result` where it can be known, and then calls NameWronged(). A finding that has one
// already is left alone.
void CorrectResult(v1::Finding& finding);

// Sets `wronged` and `wronged_color`, if the correct result is better for one side.
void NameWronged(v1::Finding& finding);

// How much more the correct result gives the wronged player: 0.5 or 1, and 0 if there is none.
double ScoreOwed(const v1::Finding& finding);

}  // namespace flagfall
