#include "adjudicator/rules/endings.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "adjudicator/board/board.h"
#include "adjudicator/notation/names.h"

namespace flagfall {
namespace {

const char* VariantFeat(const Position& pos, Color winner) {
  switch (pos.variant) {
    case Variant::kKingOfTheHill:
      return "bringing the king to the centre";
    case Variant::kThreeCheck:
      return "giving the third check";
    case Variant::kAntichess:
      return pos.Men(winner) ? "having no move left" : "losing every piece";
    case Variant::kAtomic:
      return "blowing up the enemy king";
    case Variant::kHorde:
      return "capturing the whole horde";
    default:
      return "reaching the eighth rank first";
  }
}

struct Lapse {
  GameStatus lost;
  GameStatus drawn;
  const char* deed;
};

Lapse LapseOf(Event event) {
  if (event == Event::kResign) {
    return {GameStatus::kResign, GameStatus::kInsufficientMaterialClaim, " resigned"};
  }
  if (event == Event::kLeave) return {GameStatus::kTimeout, GameStatus::kTimeout, " left the game"};
  return {GameStatus::kOutOfTime, GameStatus::kOutOfTime, " ran out of time"};
}

}  // namespace

std::optional<Ruling> EndingOnTheBoard(const Position& pos) {
  const Ending ending = EndingOf(pos);
  switch (ending.kind) {
    case Ending::kNone:
      break;
    case Ending::kCheckmate:
      return Ruling{GameStatus::kMate, ending.winner,
                    absl::StrCat(ColorName(ending.winner), " wins by checkmate.")};
    case Ending::kVariantWin:
      return Ruling{GameStatus::kVariantEnd, ending.winner,
                    absl::StrCat(ColorName(ending.winner), " wins by ",
                                 VariantFeat(pos, ending.winner), ".")};
    case Ending::kStalemate:
      return Ruling{
          GameStatus::kStalemate, std::nullopt,
          absl::StrCat("The game is drawn because ", ColorName(pos.turn), " is stalemated.")};
    case Ending::kVariantDraw:
      return Drawn("both kings have reached the eighth rank");
  }
  return std::nullopt;
}

std::optional<Ruling> FlagStillUp(const Incident& incident) {
  if (incident.event != Event::kFlag || !incident.game.clock) return std::nullopt;
  const int64_t left =
      CentisLeft(*incident.game.clock, incident.player(), incident.game.position().turn);
  if (left <= 0) return std::nullopt;
  return PlayOn(absl::StrFormat("%s still has %d.%02d seconds", ColorName(incident.player()),
                                left / 100, left % 100));
}

Ruling Forfeit(const Incident& incident, const std::string& remark) {
  const Lapse lapse = LapseOf(incident.event);
  return {
      lapse.lost, incident.opponent(),
      absl::StrCat(ColorName(incident.player()), lapse.deed, ", so ",
                   ColorName(incident.opponent()), remark.empty() ? " wins." : " wins. ", remark)};
}

Ruling ForfeitDrawn(const Incident& incident, const std::string& cause) {
  const Lapse lapse = LapseOf(incident.event);
  return {lapse.drawn, std::nullopt,
          absl::StrCat(ColorName(incident.player()), lapse.deed, ", but the game is drawn because ",
                       cause, ".")};
}

Ruling Drawn(const std::string& cause) {
  return {GameStatus::kDraw, std::nullopt, absl::StrCat("The game is drawn because ", cause, ".")};
}

Ruling PlayOn(const std::string& cause) {
  return {GameStatus::kStarted, std::nullopt, absl::StrCat("The game goes on: ", cause, ".")};
}

std::optional<Ruling> DrawnByMoveCount(const Position& pos, int limit) {
  if (limit == 0 || !HasMoveLimit(pos.variant) || pos.halfmove_clock < limit) return std::nullopt;
  const std::string span = limit % 2 == 0 && limit > 2
                               ? absl::StrCat("each side has made ", limit / 2, " moves")
                               : absl::StrCat("the limit of ", limit, " half-moves has passed");
  return Drawn(absl::StrCat(span, " without a capture or a pawn move"));
}

std::optional<Ruling> DrawnByRepetition(const GameState& game, int times) {
  const int occurrences = Occurrences(game.history);
  if (occurrences < times) return std::nullopt;
  return Drawn(absl::StrCat("the same position has occurred ", occurrences, " times"));
}

std::optional<Ruling> DrawnByAgreement(const Incident& incident) {
  if (incident.game.draw_offer_by != incident.opponent()) return std::nullopt;
  return Drawn("both players have agreed to a draw");
}

Ruling OfferStands(const Incident& incident) {
  return PlayOn(absl::StrCat(ColorName(incident.player()), " offers a draw, which ",
                             ColorName(incident.opponent()), " may accept or decline"));
}

Ruling NextTurn(const Position& pos) {
  return PlayOn(absl::StrCat("it is ", ColorName(pos.turn), "'s turn"));
}

}  // namespace flagfall
