// What a rule book is asked: how the game stands, what has just happened, and how long to think.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "adjudicator/board/position.h"
#include "adjudicator/forced/win_search.h"
#include "adjudicator/prover/analysis.h"
#include "adjudicator/rules/clock.h"

namespace flagfall {

struct GameState {
  // Never empty: the last is on the board, and those before it serve to count repetitions.
  std::span<const Position> history;
  // Without one, the caller's word that a flag fell is taken.
  std::optional<Clock> clock = std::nullopt;
  std::optional<Color> draw_offer_by = std::nullopt;

  // A game of which only one position is known. It must outlive the state.
  static GameState At(const Position& pos) { return {.history = {&pos, 1}}; }

  const Position& position() const { return history.back(); }
};

enum class Event : uint8_t {
  kFlag,
  kResign,
  kLeave,        // The player has gone, and the opponent claims victory.
  kDrawOffer,    // An offer, which may also be an acceptance or a claim.
  kMove,         // A move was made: has the game ended by itself?
  kIllegalMove,  // The player forfeits the game for one. It is not among the game's moves.
  kBothFlags,    // Both are down, and nobody knows which fell first.
};

struct Incident {
  GameState game;
  Event event = Event::kFlag;
  // Who flagged, resigned, left or offered; by default the side to move.
  std::optional<Color> by = std::nullopt;
  // For the rule books that search.
  SearchLimits limits = {};
  Effort effort = Effort::kFull;

  Color player() const { return by.value_or(game.position().turn); }
  Color opponent() const { return Opponent(player()); }
  Query QueryFor(Color winner) const { return {winner, effort, limits}; }
};

// What a rule book may ask about the position on the board. The engine answers.
class Analyst {
 public:
  virtual ~Analyst() = default;
  virtual Analysis Analyze(const Query& query) = 0;
  virtual ForcedWin FindForcedWin(Color winner, const SearchLimits& limits) = 0;
};

}  // namespace flagfall
