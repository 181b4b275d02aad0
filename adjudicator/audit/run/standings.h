// The scores in each event, before and after its results were corrected.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adjudicator/base/spool.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/formats/pgn/pgn.h"

namespace flagfall {

// By event, the best first.
struct Standings {
  std::string text;  // Leaves out what only a site's export calls an event: "Rated Blitz game".
  std::string csv;
};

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

}  // namespace flagfall
