#include "adjudicator/rules/lichess/lichess.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/rules/endings.h"
#include "adjudicator/rules/lichess/questions.h"

namespace flagfall {
namespace {

bool LichessCannotLose(const Incident& incident) {
  const Position& pos = incident.game.position();
  return incident.player() == pos.turn ? LichessOpponentCannotWin(pos) : LichessMoverCannotWin(pos);
}

std::string LichessCause(const Incident& incident) {
  return absl::StrCat(ColorName(incident.opponent()), " has no means left to win");
}

Ruling LichessForfeit(const Incident& incident) {
  return LichessCannotLose(incident) ? ForfeitDrawn(incident, LichessCause(incident))
                                     : Forfeit(incident);
}

Ruling LichessFlag(const Incident& incident) {
  if (incident.game.draw_offer_by != incident.opponent()) return LichessForfeit(incident);
  Ruling ruling = ForfeitDrawn(
      incident, absl::StrCat(ColorName(incident.opponent()), "'s draw offer was still standing"));
  ruling.status = GameStatus::kDraw;
  return ruling;
}

Ruling LichessLeave(const Incident& incident) {
  if (incident.player() == incident.game.position().turn) return LichessForfeit(incident);
  return PlayOn(absl::StrCat("a win can be claimed only when it is ", ColorName(incident.player()),
                             "'s turn"));
}

Ruling LichessDrawOffer(const Incident& incident) {
  if (auto ruling = DrawnByRepetition(incident.game, 3)) return *std::move(ruling);
  if (auto ruling = DrawnByAgreement(incident)) return *std::move(ruling);
  if (!LichessCannotLose(incident)) return OfferStands(incident);
  return {GameStatus::kInsufficientMaterialClaim, std::nullopt,
          absl::StrCat(ColorName(incident.player()), " claims a draw, which is granted because ",
                       LichessCause(incident), ".")};
}

Ruling LichessAfterMove(const GameState& game) {
  const Position& pos = game.position();
  if (LichessDrawnByMaterial(pos)) return Drawn("neither side has the means left to win");
  if (auto ruling = DrawnByMoveCount(pos, 100)) return *std::move(ruling);
  if (auto ruling = DrawnByRepetition(game, 5)) return *std::move(ruling);
  return NextTurn(pos);
}

}  // namespace

Ruling RuleByLichess(const Incident& incident) {
  switch (incident.event) {
    case Event::kFlag:
      return LichessFlag(incident);
    case Event::kResign:
      return LichessForfeit(incident);
    case Event::kLeave:
      return LichessLeave(incident);
    case Event::kDrawOffer:
      return LichessDrawOffer(incident);
    case Event::kMove:
      break;
  }
  return LichessAfterMove(incident.game);
}

}  // namespace flagfall
