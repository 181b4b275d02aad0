// A game and an event, written briefly enough for a table of cases.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "adjudicator/board/board.h"
#include "adjudicator/engine/engine.h"
#include "adjudicator/notation/moves.h"
#include "tests/support/positions.h"

namespace flagfall {

inline constexpr char kRookUpBlackToMove[] = "7k/8/6K1/8/8/8/8/R7 b";
inline constexpr char kRookUpWhiteToMove[] = "7k/8/8/6K1/8/8/8/R7 w";
inline constexpr char kPawnWall[] = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w";
inline constexpr char kThreefold[] = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8";

struct Situation {
  std::string fen;
  Event event = Event::kFlag;
  Variant variant = Variant::kStandard;
  std::string moves = {};
  std::optional<Color> by = {};
  std::optional<Color> offer = {};
  std::optional<Clock> clock = {};
  SearchLimits limits = {};
  Effort effort = Effort::kFull;
};

inline absl::StatusOr<Decision> DecideOn(RuleBook book, const Situation& situation) {
  std::vector<Position> history = {Fen(situation.fen, situation.variant)};
  const std::vector<std::string> moves = absl::StrSplit(situation.moves, ' ', absl::SkipEmpty());
  for (const std::string& move : moves) {
    history.push_back(Played(history.back(), ParseMove(history.back(), move).value()));
  }
  const GameState game{history, situation.clock, situation.offer};
  Engine engine;
  return Inquiry(engine, history.back())
      .Rule(book, {game, situation.event, situation.by, situation.limits, situation.effort}, {});
}

inline Ruling RuleOn(RuleBook book, const Situation& situation) {
  return DecideOn(book, situation).value().ruling;
}

// "1-0 outoftime 35"
inline std::string Outcome(RuleBook book, const Situation& situation) {
  const Ruling ruling = RuleOn(book, situation);
  return absl::StrCat(ruling.Result(), " ", GameStatusKey(ruling.status), " ", ruling.status);
}

}  // namespace flagfall
