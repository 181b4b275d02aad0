// What a rule book answers.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adjudicator/board/types.h"
#include "adjudicator/prover/analysis.h"
#include "adjudicator/rules/cause.h"
#include "adjudicator/rules/rule_book.h"

namespace flagfall {

// Lichess's statuses, with its ids, whichever book rules.
enum class GameStatus : uint8_t {
  kStarted = 20,  // Play on.
  kMate = 30,
  kResign = 31,
  kStalemate = 32,
  kTimeout = 33,  // A player left; a flag is kOutOfTime.
  kDraw = 34,
  kOutOfTime = 35,
  kInsufficientMaterialClaim = 39,
  kVariantEnd = 60,
};

// As in Lichess's API: "outoftime".
std::string GameStatusKey(GameStatus status);

struct Ruling {
  GameStatus status = GameStatus::kStarted;
  Cause cause = Cause::kNextTurn;
  std::optional<Color> winner = std::nullopt;
  std::string explanation = {};   // For the players, in whole sentences.
  std::string_view article = {};  // Always a literal, such as "FIDE 6.9".
  RuleBook book = RuleBook::kLichess;

  // The sides of which the book asked whether they can still win. The deciding one is first.
  std::array<std::optional<Color>, 2> sides_asked = {};
  // From a book that asks for a forced win: its main line, or how many plies deep there is
  // none.
  std::vector<Move> forced_line = {};
  int forced_depth = 0;
  bool cut_short = false;  // A search that it rests on was interrupted.

  void RestOn(const Analysis& analysis, Color side);

  bool EndsGame() const { return status != GameStatus::kStarted; }
  bool IsDraw() const { return EndsGame() && !winner; }
  // "1-0", "0-1", "1/2-1/2", or "*" for "play on".
  std::string Result() const;
};

}  // namespace flagfall
