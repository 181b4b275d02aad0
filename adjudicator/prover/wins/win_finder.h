// The searches for a winning line. Their failure proves nothing, and a line of theirs counts only
// once it has been replayed. Each starts from a game that is not over, and on success fills `line`.
#pragma once

#include <cstdint>
#include <vector>

#include "adjudicator/prover/wins/guided/guided_search.h"
#include "adjudicator/prover/wins/queen_mate.h"
#include "adjudicator/prover/wins/shorten.h"
#include "adjudicator/prover/wins/targets/target_search.h"

namespace flagfall {

class WinFinder {
 public:
  // Microseconds, and enough for most real games.
  static bool TryAtOnce(const Position& pos, const Goal& goal, Rng& rng, Budget& budget,
                        std::vector<Move>& line) {
    return FindQueenMate(pos, goal, rng, budget, line);
  }

  // `attempt` counts the earlier ones: later attempts look longer and vary more.
  bool Try(const Position& pos, const Goal& goal, int attempt, Rng& rng, Budget& budget,
           std::vector<Move>& line) {
    return guided_.FindWin(pos, goal, attempt, rng, budget, line);
  }

  // For the long manoeuvres. It goes on by about `nodes` at a time.
  void Start(const Position& pos, const Goal& goal) { targets_.Start(pos, goal); }
  bool Resume(int64_t nodes, Budget& budget, std::vector<Move>& line) {
    return targets_.Resume(nodes, budget, line);
  }

  void Shorten(const Position& pos, const Goal& goal, uint64_t nodes, Budget& budget,
               std::vector<Move>& line) {
    ShortenLine(pos, goal, guided_, nodes, budget, line);
  }

 private:
  GuidedSearch guided_;
  TargetSearch targets_;
};

}  // namespace flagfall
