// Asks two questions of a game that was not decided on the board, and keeps the answers apart:
// could the winner have won at all, and did the result follow the rule under which it was played?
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
  Effort effort = Effort::kFull;
  // For each search. 0 is kAnalysisNodes at full effort, and else kRulingNodes.
  uint64_t max_nodes = 0;
  // Replaces the rule of the game's site and day.
  std::optional<RuleBook> rules = std::nullopt;
  // Which decisive games to judge besides timeouts. If resignations are the only other cause that
  // is asked for, a game that states no ending counts as one.
  bool resignations = false;
  bool unknown_endings = false;
  bool forfeits = false;

  uint64_t Budget() const;
};

// Why a game is judged.
enum class Occasion : uint8_t { kTimeout, kResignation, kUnknownEnding, kForfeit };

// Nothing if the options do not ask for such a game. It goes by the record's words alone: the
// replay may yet show that the game was won on the board.
std::optional<Occasion> OccasionOf(const GameRecord& record, const JudgeOptions& options);

enum class Fairness : uint8_t {
  kFair,  // At quick effort: a win against which there is no proof.
  kUnfairWin,
  kDoubtfulDraw,
  kUndetermined,
};

struct Judgement {
  Occasion occasion = Occasion::kTimeout;
  Position pos;
  int plies = 0;                // How many the record has.
  bool colors_swapped = false;  // As in ReplayedGame; `winner` is a colour of `pos`.
  bool late_move = false;       // The record's last move came after the flag, and is taken back.
  Color winner = kWhite;        // In a draw, the side that was denied the win.
  bool drawn = false;
  Query query;
  Analysis analysis;
  Fairness fairness = Fairness::kFair;
  std::optional<RuleBook> book;  // Nothing if the game's rule is not known.
  bool book_is_dated = false;    // It is applied as it stood on the day of the game.
  RuleCheck rule_check = RuleCheck::kUnknown;
};

// Nothing for a game that gives no occasion. An error says why the game cannot be replayed.
absl::StatusOr<std::optional<Judgement>> JudgeGame(const GameRecord& record,
                                                   const JudgeOptions& options, Prover& prover);

PastGame PastGameOf(const GameRecord& record);

}  // namespace flagfall
