// What was found in a game, as a v1::Finding that lacks only its file and its number.
#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/games/judgement.h"
#include "adjudicator/games/lost_chances.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

// KIND_UNSPECIFIED if there is nothing to report.
v1::Kind KindOf(const Judgement& judgement);

// These two search again, for evidence that a player can follow.
v1::Finding JudgementFinding(const GameRecord& record, const Judgement& judgement,
                             bool certificates, Prover& prover);
// Nobody is wronged in it yet, as another finding of the game may say so: see NameWronged().
v1::Finding PlayedOnFinding(const GameRecord& record, const PlayedOn& played_on, bool certificates,
                            Prover& prover);

v1::Finding UnreadableFinding(const GameRecord& record, const absl::Status& fault);

// "2026-01-31", or as much of it as is known.
std::string DateText(GameDate date);
// In UTF-8, and cut off where it is too long for a report.
std::string ShortUtf8(std::string_view text);

}  // namespace flagfall
