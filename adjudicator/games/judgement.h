// Asks two questions of a game that ended on time, and keeps the answers apart: could the winner
// have won at all, and did the result follow the rule under which the game was played?
#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "adjudicator/board/position.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/prover/prover.h"
#include "adjudicator/rules/lichess/history.h"
#include "adjudicator/rules/rule_book.h"

namespace flagfall {

struct JudgeOptions {
  // For wins. A draw is rare and stands unless a winning line is found, so it is always searched.
  Effort effort = Effort::kQuick;
  // For each search. 0 is kAnalysisNodes at full effort, and else kRulingNodes.
  uint64_t max_nodes = 0;
  // Replaces the rule of the game's site and day.
  std::optional<RuleBook> rules = std::nullopt;
  bool resignations = false;
};

enum class Fairness : uint8_t {
  kFair,  // At quick effort: a win against which there is no proof.
  kUnfairWin,
  kDoubtfulDraw,
  kUndetermined,
};

struct Judgement {
  Position pos;
  bool colors_swapped = false;  // As in ReplayedGame; `winner` is a colour of `pos`.
  bool late_move = false;       // The record's last move came after the flag, and is taken back.
  Color winner = kWhite;        // In a draw, the side that was denied the win.
  bool drawn = false;
  Analysis analysis;
  Fairness fairness = Fairness::kFair;
  std::optional<RuleBook> book;  // Nothing if the game's rule is not known.
  bool book_is_dated = false;    // It is applied as it stood on the day of the game.
  RuleCheck rule_check = RuleCheck::kUnknown;
};

// Nothing for a game that did not end on time or, if those are asked for, by resignation. An error
// says why the game cannot be replayed.
absl::StatusOr<std::optional<Judgement>> JudgeGame(const GameRecord& record,
                                                   const JudgeOptions& options, Prover& prover);

PastGame PastGameOf(const GameRecord& record);

}  // namespace flagfall
