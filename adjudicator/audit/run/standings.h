// The scores in each event, before and after its results were corrected.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/base/spool.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/formats/pgn/pgn.h"

namespace flagfall {

struct Standing {
  std::string player;
  int64_t games = 0;
  double before = 0;
  double after = 0;
  int64_t rank_before = 0;  // By score alone, so equal scores share one.
  int64_t rank_after = 0;
};

// By event, the best first.
using Standings = std::map<std::string, std::vector<Standing>>;

// Any event may turn out to change, so the games wait on disk. Copies of a game count once.
class ScoreKeeper {
 public:
  // `corrected` is kUnknown for a game that stays as it is.
  void Add(const PgnGame& game, GameResult corrected);
  absl::StatusOr<Standings> OfChangedEvents(std::vector<std::string>& warnings) const;

 private:
  Spool games_;
  std::string packed_;
  std::set<std::string, std::less<>> changed_events_;
};

std::string StandingsAsText(const Standings& standings);
std::string StandingsAsCsv(const Standings& standings);

}  // namespace flagfall
