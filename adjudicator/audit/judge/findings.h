// What was found in a game, as a Finding that lacks only its file and its number.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/games/judgement.h"
#include "adjudicator/games/lost_chances.h"
#include "adjudicator/report/finding.h"

namespace flagfall {

// KIND_UNSPECIFIED if there is nothing to report.
v1::Kind KindOf(const Judgement& judgement);

Finding JudgementFinding(const GameRecord& record, Judgement& judgement, const Wanted& wanted,
                         Engine& engine);
// It names nobody as wronged if another finding of the game does.
Finding PlayedOnFinding(const GameRecord& record, const PlayedOn& played_on, bool name_wronged);
// For a game that was examined and has no other.
Finding FairFinding(const GameRecord& record, const Judgement* judgement);
Finding UnreadableFinding(const GameRecord& record, const absl::Status& fault);

// "2026-01-31", or as much of it as is known.
std::string DateText(GameDate date);

}  // namespace flagfall
