// An audit's settings, checked and in the types that the work uses.
#pragma once

#include "absl/status/statusor.h"
#include "adjudicator/audit/judge/game_filter.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/games/judgement.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

struct AuditPlan {
  // An unset effort is full. An error names the option.
  static absl::StatusOr<AuditPlan> For(const v1::AuditSettings& given);

  v1::AuditSettings settings;  // In one spelling, so that they can be compared.
  ReadOptions read;
  GameFilter filter;
  JudgeOptions judge;
  EngineOptions engine;
  Wanted evidence;
};

}  // namespace flagfall
