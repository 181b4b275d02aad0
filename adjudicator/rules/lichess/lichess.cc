#include "adjudicator/rules/lichess/lichess.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/board/board.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/rules/endings.h"
#include "adjudicator/rules/lichess/questions.h"

namespace flagfall {
namespace {

bool LichessCannotLose(const Incident& incident) {
  const Position& pos = incident.game.position();
  return incident.player() == pos.turn ? LichessOpponentCannotWin(pos) : LichessMoverCannotWin(pos);
}

std::string LichessReason(const Incident& incident) {
  return absl::StrCat(ColorName(incident.opponent()), " has no means left to win");
}

std::optional<Ruling> FlagWithDrawOffer(const Incident& incident) {
  if (incident.game.draw_offer_by != incident.opponent()) return std::nullopt;
  Ruling ruling = ForfeitDrawn(
      incident, absl::StrCat(ColorName(incident.opponent()), "'s draw offer was still standing"));
  ruling.status = GameStatus::kDraw;
  ruling.cause = Cause::kFlagWithDrawOffer;
  return ruling;
}

}  // namespace

std::optional<Ruling> LichessEndingOnTheBoard(const Position& pos) {
  std::optional<Ruling> ruling = EndingOnTheBoard(pos);
  if (ruling && ruling->IsDraw() && LichessIsStalemate(pos, EndingOf(pos))) {
    ruling->status = GameStatus::kStalemate;
  }
  return ruling;
}

std::optional<Ruling> LichessRulingWithoutTest(const Incident& incident) {
  const Position& pos = incident.game.position();
  switch (incident.event) {
    case Event::kFlag:
      return FlagWithDrawOffer(incident);
    case Event::kLeave:
      if (incident.player() == pos.turn) break;
      return PlayOn(Cause::kNotLeaversTurn, absl::StrCat("a win can be claimed only when it is ",
                                                         ColorName(incident.player()), "'s turn"));
    case Event::kDrawOffer:
      if (auto ruling = DrawnByRepetition(incident.game, 3)) return ruling;
      return DrawnByAgreement(incident);
    case Event::kMove:
      if (auto ruling = DrawnByMoveCount(pos, kFiftyMovePlies)) return ruling;
      return DrawnByRepetition(incident.game, 5);
    case Event::kResign:
    case Event::kIllegalMove:
      break;
  }
  return std::nullopt;
}

Ruling LichessRulingByTest(const Incident& incident) {
  const Position& pos = incident.game.position();
  switch (incident.event) {
    case Event::kMove:
      if (!LichessDrawnByMaterial(pos)) return NextTurn(pos);
      return Drawn(Cause::kInsufficientMaterial, "neither side has the means left to win");
    case Event::kDrawOffer:
      if (!LichessCannotLose(incident)) return OfferStands(incident);
      return LichessClaimGranted(incident, LichessReason(incident));
    case Event::kFlag:
    case Event::kResign:
    case Event::kLeave:
    case Event::kIllegalMove:
      break;
  }
  return LichessCannotLose(incident) ? ForfeitDrawn(incident, LichessReason(incident))
                                     : Forfeit(incident);
}

Ruling LichessClaimGranted(const Incident& incident, const std::string& reason) {
  return {GameStatus::kInsufficientMaterialClaim, Cause::kClaimOpponentCannotWin, std::nullopt,
          absl::StrCat(ColorName(incident.player()), " claims a draw, which is granted because ",
                       reason, ".")};
}

Ruling RuleByLichess(const Incident& incident, Analyst& /*analyst*/) {
  if (auto ruling = LichessRulingWithoutTest(incident)) return *std::move(ruling);
  return LichessRulingByTest(incident);
}

}  // namespace flagfall
