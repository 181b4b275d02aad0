#include "adjudicator/games/scoring.h"

#include "adjudicator/board/board.h"

namespace flagfall {
namespace {

GameResult WinInRecord(const Scoring& scoring, Color side) {
  return WinFor(scoring.colors_swapped ? Opponent(side) : side);
}

// Whether the draw can only have been given for want of a way to win. It may instead have been
// claimed against a player who left, or have come from an exact book's count of moves.
bool DrawDeniedAWin(const Scoring& scoring) {
  const bool followed = scoring.rule_check == RuleCheck::kFollowed;
  if (followed && scoring.book && DescriptorOf(*scoring.book).is_exact) return false;
  return scoring.termination == Termination::kFlag || scoring.rule_check == RuleCheck::kBroken ||
         (scoring.termination == Termination::kFlagOrLeft && followed);
}

// A site's own test may draw a game that could be won, so it counts only for those who name it.
bool BookOverrules(const Scoring& scoring) {
  return scoring.book_is_named || (scoring.book && DescriptorOf(*scoring.book).is_exact);
}

}  // namespace

GameResult Scoring::RecordedResult() const {
  return drawn ? GameResult::kDraw : WinInRecord(*this, winner);
}

GameResult Scoring::CorrectResult() const {
  if (!IsInQuestion()) return RecordedResult();
  if (const Ending ending = EndingOf(pos); ending.IsOver()) {
    return ending.IsDecisive() ? WinInRecord(*this, ending.winner) : GameResult::kDraw;
  }
  switch (fairness) {
    case Fairness::kUnfairWin:
      return GameResult::kDraw;
    case Fairness::kFair:  // But against the rule.
      if (drawn) return GameResult::kUnknown;
      return BookOverrules(*this) ? GameResult::kDraw : RecordedResult();
    case Fairness::kDoubtfulDraw:
      return DrawDeniedAWin(*this) ? WinInRecord(*this, winner) : GameResult::kUnknown;
    case Fairness::kUndetermined:
      break;
  }
  return GameResult::kUnknown;
}

std::optional<Color> Scoring::Wronged() const {
  return WrongedBy(RecordedResult(), CorrectResult());
}

double OwedToWhite(GameResult recorded, GameResult correct) {
  if (correct == GameResult::kUnknown || recorded == GameResult::kUnknown) return 0;
  return ScoreOf(kWhite, correct) - ScoreOf(kWhite, recorded);
}

std::optional<Color> WrongedBy(GameResult recorded, GameResult correct) {
  const double owed = OwedToWhite(recorded, correct);
  return owed == 0 ? std::nullopt : std::optional(owed > 0 ? kWhite : kBlack);
}

}  // namespace flagfall
