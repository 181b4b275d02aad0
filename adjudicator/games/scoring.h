// The one decision of whether a recorded result was right, and whom it wronged.
#pragma once

#include <cstdint>
#include <optional>

#include "adjudicator/board/position.h"
#include "adjudicator/formats/game_record.h"
#include "adjudicator/rules/lichess/history.h"
#include "adjudicator/rules/rule_book.h"

namespace flagfall {

enum class Fairness : uint8_t {
  kFair,  // At quick effort: a win against which there is no proof.
  kUnfairWin,
  kDoubtfulDraw,
  kUndetermined,
};

// What is known about a result. Results and the wronged side have the colours of the record.
struct Scoring {
  Position pos;
  bool colors_swapped = false;  // As in ReplayedGame; `winner` is a colour of `pos`.
  Color winner = kWhite;        // In a draw, the side that was denied the win.
  bool drawn = false;
  Termination termination = Termination::kOther;
  Fairness fairness = Fairness::kFair;
  std::optional<RuleBook> book = std::nullopt;  // Nothing if the game's rule is not known.
  bool book_is_named = false;                   // By the user, rather than taken from the record.
  RuleCheck rule_check = RuleCheck::kUnknown;

  bool IsInQuestion() const {
    return fairness != Fairness::kFair || rule_check == RuleCheck::kBroken;
  }
  GameResult RecordedResult() const;
  // kUnknown if the result is in question, but the right one cannot be told from the record.
  GameResult CorrectResult() const;
  std::optional<Color> Wronged() const;
};

// What `correct` gives White beyond `recorded`, in points; 0 if either is unknown.
double OwedToWhite(GameResult recorded, GameResult correct);
std::optional<Color> WrongedBy(GameResult recorded, GameResult correct);

}  // namespace flagfall
