// An audit's settings, checked and in the types that the work uses.
#pragma once

#include <limits>

#include "absl/status/statusor.h"
#include "adjudicator/formats/game_reader.h"
#include "adjudicator/games/judgement.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

struct AuditPlan {
  static constexpr int kNoLastDay = std::numeric_limits<int>::max();

  // An unset effort is full. An error names the option.
  static absl::StatusOr<AuditPlan> For(const v1::AuditSettings& given);

  // By --player, --since, --until and --speed, which replay nothing. A game that lacks what they
  // ask about is left out. One with part of a date is kept if it may lie in the period.
  bool Admits(const GameRecord& record) const;

  v1::AuditSettings settings;  // In one spelling, so that they can be compared.
  ReadOptions read;
  int first_day = 0;  // As in 20260131.
  int last_day = kNoLastDay;
  JudgeOptions judge;
  EngineOptions engine;
  Wanted evidence;
};

}  // namespace flagfall
