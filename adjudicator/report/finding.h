// A finding as the reports take it: its record, and the evidence in the engine's types.
#pragma once

#include <optional>
#include <vector>

#include "adjudicator/engine/evidence.h"
#include "adjudicator/formats/game_record.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

struct Finding {
  // For one that was stored, by this release or an earlier one.
  static Finding FromStored(v1::Finding stored);

  v1::Finding record;
  std::vector<Evidence> evidence = {};  // Of `analysis` and `other_analysis`, if they are set.
  bool late_move = false;               // As in Judgement; it is not stored.
};

// Sets `correct_result`, unless it is unknown, and with it who was wronged.
void SetCorrectResult(GameResult correct, std::optional<Color> wronged, v1::Finding& finding);

// The result as it was recorded. A list of final positions states none: the analysed side won.
GameResult RecordedResult(const v1::Finding& finding);

}  // namespace flagfall
