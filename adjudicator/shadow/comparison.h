// Rules on the requests of a daemon's log again, under another book, and gathers what would change.
//
//   ShadowComparison comparison(RuleBook::kLichessExact);
//   absl::Status status = comparison.AddLog("rulings.jsonl", [](const absl::Status& problem) {});
//   v1::ShadowReport report = std::move(comparison).Finish();
//
// It reads a line at a time, and holds only the first difference of each game.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>

#include "absl/status/status.h"
#include "adjudicator/protocol/handler.h"
#include "adjudicator/shadow/game_index.h"
#include "proto/flagfall/v1/shadow.pb.h"

namespace flagfall {

class ShadowComparison {
 public:
  explicit ShadowComparison(RuleBook book);

  // In any compression; "-" is standard input. `skipped` is told of each line that is left out.
  // It is an error if the file cannot be read to its end, or has lines but no record.
  absl::Status AddLog(const std::string& path,
                      const std::function<void(const absl::Status& problem)>& skipped);

  v1::ShadowReport Finish() &&;

 private:
  using ChangeKind = std::tuple<v1::Event, v1::Cause, v1::ShadowOutcome, v1::ShadowOutcome>;
  struct ChangeCount {
    uint32_t differences = 0;
    std::set<int> games;
  };

  absl::Status AddLine(std::string_view text, const std::string& path, int64_t line);
  v1::Response RuleAgain(v1::Request request, bool for_people);
  void AddGame(const v1::LogRecord& record, const std::string& path, int64_t line);

  RequestHandler handler_;
  GameIndex games_;
  std::map<ChangeKind, ChangeCount> changes_;
  v1::ShadowReport report_;
};

}  // namespace flagfall
