#include "adjudicator/formats/stated_outcome.h"

#include <utility>

#include "adjudicator/base/status.h"
#include "adjudicator/formats/ending_words.h"
#include "adjudicator/formats/text.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

std::optional<Color> PlayerNamed(std::string_view value, const GameFields& fields) {
  const bool is_white = SameLetters(value, fields[Field::kWhiteName]);
  if (value.empty() || is_white == SameLetters(value, fields[Field::kBlackName]))
    return ColorNamed(value);
  return is_white ? kWhite : kBlack;
}

bool SaysDraw(std::string_view value) {
  return IsWord(value, {"draw", "drawn", "d", "tie", "none", "05", "stalemate", "agreed",
                        "repetition", "insufficient", "50move", "timevsinsufficient"});
}

// As one player puts it. chess.com's codes say how that player lost.
GameResult ResultFor(Color player, std::string_view value) {
  if (IsWord(value, {"win", "won"}) || (player == kWhite && IsWord(value, {"w"})))
    return WinFor(player);
  if (IsWord(value,
             {"loss", "lost", "lose", "l", "checkmated", "timeout", "resigned", "abandoned"})) {
    return WinFor(Opponent(player));
  }
  return SaysDraw(value) ? GameResult::kDraw : GameResult::kUnknown;
}

GameResult ResultIn(Field field, const GameFields& fields) {
  const std::string_view value = fields[field];
  if (field == Field::kWhiteOutcome) return ResultFor(kWhite, value);
  if (field == Field::kBlackOutcome) return ResultFor(kBlack, value);
  if (const GameResult result = ParseGameResult(value); result != GameResult::kUnknown)
    return result;
  if (field == Field::kResult) {
    const std::string_view own =
        fields[fields.Has(Field::kOwnColor) ? Field::kOwnColor : Field::kSide];
    const std::optional<Color> player = PlayerNamed(own, fields);
    if (player && ResultFor(*player, value) != GameResult::kUnknown)
      return ResultFor(*player, value);
    if (IsWord(value, {"w"})) return GameResult::kUnknown;  // White, or a win?
  }
  if (const std::optional<Color> player = PlayerNamed(value, fields)) {
    return WinFor(field == Field::kLoser || field == Field::kFlagged ? Opponent(*player) : *player);
  }
  if (SaysDraw(value)) return GameResult::kDraw;
  if (IsWord(value, {"whitewin", "blackwin"}))
    return WinFor(Lower(value[0]) == 'w' ? kWhite : kBlack);
  return ResultInWords(value, fields[Field::kWhiteName], fields[Field::kBlackName]);
}

}  // namespace

absl::StatusOr<StatedOutcome> OutcomeOf(const GameFields& fields) {
  StatedOutcome outcome;
  absl::Status not_understood;
  using enum Field;
  for (const Field field : kOutcomeFields) {
    const std::string_view value = fields[field];
    if (value.empty() || value == "*" || value == "?" || value == "-") continue;
    const GameResult result = ResultIn(field, fields);
    const bool may_tell_ending =
        field == kResult || field == kWhiteOutcome || field == kBlackOutcome;
    if (may_tell_ending && !IsWord(value, {"draw"}) &&
        !IsUnknownEnding(TerminationInWords(value, fields[kWhiteName], fields[kBlackName]))) {
      outcome.ending = value;
    }
    if (result == GameResult::kUnknown) {
      not_understood.Update(
          Invalid("the ", FactName(field), " ", Quoted(value), " is not understood"));
    } else if (outcome.result == GameResult::kDraw && WinnerOf(result) &&
               (field == kFlagged || field == kLoser || value == "timeout")) {
      outcome.player = Opponent(*WinnerOf(result));
    } else if (value == "timevsinsufficient" && WinnerOf(outcome.result)) {
      outcome.player = Opponent(*WinnerOf(std::exchange(outcome.result, result)));
    } else if (outcome.result != GameResult::kUnknown && outcome.result != result) {
      return Invalid("the ", FactName(field), " ", Quoted(value), " contradicts the result ",
                     std::string(GameResultText(outcome.result)));
    } else {
      outcome.result = result;
    }
  }
  if (outcome.result != GameResult::kUnknown) return outcome;
  RETURN_IF_ERROR(not_understood);
  outcome.result = ResultInWords(fields[kEnding], fields[kWhiteName], fields[kBlackName]);
  return outcome;
}

}  // namespace flagfall
