// Asks two questions of a game that was not decided on the board, and keeps the answers apart:
// could the winner have won at all, and did the result follow the rule under which it was played?
#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "adjudicator/engine/engine.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/games/scoring.h"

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

// The endings for which a game is judged.
enum class EndingKind : uint8_t { kTimeout, kResignation, kUnknown, kForfeit };

// Nothing if the options do not ask for such a game. It goes by the record's words alone: the
// replay may yet show that the game was won on the board.
std::optional<EndingKind> EndingToJudge(const GameRecord& record, const JudgeOptions& options);

struct Judgement : Scoring {
  EndingKind ending = EndingKind::kTimeout;
  int plies = 0;           // How many the record has.
  bool late_move = false;  // The record's last move came after the flag, and is taken back.
  Query query;             // Whether the winner could have won.
  Verdict verdict = Verdict::kUndetermined;
  bool book_is_dated = false;      // It is applied as it stood on the day of the game.
  std::optional<Inquiry> inquiry;  // Always set: it has the evidence, and takes further questions.

  // What happened to the winner's opponent; a flag if the record does not say.
  Event event() const;
};

// Nothing for a game with another ending. An error says why the game cannot be replayed. The record
// must outlive the judgement's inquiry.
absl::StatusOr<std::optional<Judgement>> JudgeGame(const GameRecord& record,
                                                   const JudgeOptions& options, Engine& engine);

// A flag if the record does not say.
Event EventOf(Termination termination);
PastGame PastGameOf(const GameRecord& record);

}  // namespace flagfall
