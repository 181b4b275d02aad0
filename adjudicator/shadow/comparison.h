// Rules on the requests of a daemon's log again, under another book, and gathers what would change.
//
//   ShadowComparison comparison(RuleBook::kLichessExact);
//   absl::Status status = comparison.AddLog("rulings.jsonl", [](const absl::Status& problem) {});
//   ...comparison.Totals(), and comparison.VisitGames()...
//
// It reads a line at a time, and each game's first difference waits on disk.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/status/status.h"
#include "adjudicator/base/spool.h"
#include "adjudicator/protocol/handler.h"
#include "adjudicator/shadow/game_index.h"
#include "proto/flagfall/v1/shadow.pb.h"

namespace flagfall {

class ShadowComparison {
 public:
  explicit ShadowComparison(RuleBook book);
  ~ShadowComparison() { MemoryPool::OfProcess().Unreserve(reserved_bytes_); }

  // In any compression; "-" is standard input. `skipped` is told of each line that is left out.
  // It is an error if the file cannot be read to its end, or has lines but no record. After
  // kResourceExhausted no more can be added.
  absl::Status AddLog(const std::string& path,
                      const std::function<void(const absl::Status& problem)>& skipped);

  // Without its games, of which there are game_count().
  v1::ShadowReport Totals() const;
  size_t game_count() const { return differences_.size(); }
  absl::Status VisitGames(const std::function<void(const v1::ShadowGame&)>& visit) const;

 private:
  using ChangeKind = std::tuple<v1::Event, v1::Cause, v1::ShadowOutcome, v1::ShadowOutcome>;
  struct ChangeCount {
    uint32_t differences = 0;
    std::vector<bool> games;  // By their numbers.
  };

  absl::Status AddLine(std::string_view text, const std::string& path, int64_t line);
  v1::Response RuleAgain(v1::Request request, bool for_people);
  absl::Status AddGame(const v1::LogRecord& record, const std::string& path, int64_t line);

  RequestHandler handler_;
  GameIndex games_;
  Spool first_differences_;
  std::vector<uint32_t> differences_;  // By game.
  size_t reserved_bytes_ = 0;
  std::map<ChangeKind, ChangeCount> changes_;
  v1::ShadowReport report_;
};

}  // namespace flagfall
