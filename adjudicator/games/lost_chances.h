// When a game died, and since when one side had no chance.
//
// Whoever cannot win from a position cannot win from any that follows it. So it is enough to test
// a game's last position, and to bisect the few games that fail.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "adjudicator/board/position.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/games/judgement.h"

namespace flagfall {

// The earliest position of a game for which there is a proof.
struct TurningPoint {
  int ply = 0;  // How many were played before it.
  Position pos;
  std::string move;  // The one that led to it, as in "49...Kxh5"; empty at ply 0.
};

// For an unfair win. Nothing if the record has only the final position.
std::optional<TurningPoint> LastChanceGone(const GameRecord& record, const Judgement& judgement,
                                           Engine& engine);

// A game that went on after it was dead, or of which that could not be settled.
struct PlayedOn {
  int plies = 0;  // How many the record has.
  bool colors_swapped = false;
  // If the question is open, this is the last position, and an analysis is undetermined.
  TurningPoint death;
  std::array<Evidence, 2> evidence = {};  // Of `death.pos`, by Color.
  std::string why_dead = {};              // If it is proved: a clause, in the rule books' words.

  bool IsProved() const { return !why_dead.empty(); }
};

// Nothing for any other game. An error says why the game cannot be replayed.
absl::StatusOr<std::optional<PlayedOn>> FindPlayedOn(const GameRecord& record,
                                                     const JudgeOptions& options,
                                                     const Wanted& wanted, Engine& engine);

}  // namespace flagfall
