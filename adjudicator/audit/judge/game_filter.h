// --player, --since, --until and --speed, which go by what a record says and replay nothing.
#pragma once

#include <limits>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/formats/game_record.h"
#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {

class GameFilter {
 public:
  // An error names the option.
  static absl::StatusOr<GameFilter> For(const v1::AuditSettings& settings);

  // A game that lacks what a filter asks about is left out. One with part of a date is kept if it
  // may lie in the period.
  bool Admits(const GameRecord& record) const;

 private:
  bool AdmitsDate(GameDate date) const;

  std::string player_;
  // As in 20260131.
  int since_ = 0;
  int until_ = std::numeric_limits<int>::max();
  std::vector<Speed> speeds_;
};

}  // namespace flagfall
