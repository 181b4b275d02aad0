#include "adjudicator/rules/fide_online.h"

#include <utility>

#include "adjudicator/rules/by_proof.h"
#include "adjudicator/rules/endings.h"

namespace flagfall {

Ruling RuleByFideOnline(const Incident& incident, Analyst& analyst) {
  const Position& pos = incident.game.position();
  if (auto ruling = DrawnByMoveCount(pos, kFiftyMovePlies)) return *std::move(ruling);
  if (auto ruling = DrawnByRepetition(incident.game, 3)) return *std::move(ruling);
  const Incident asked = WithFiftyMovesAtLeast(incident);
  switch (asked.event) {
    case Event::kDrawOffer:
      if (auto ruling = DrawnByAgreement(asked)) return *std::move(ruling);
      return DeadPositionOr(OfferStands(asked), asked, analyst);
    case Event::kMove:
      return DeadPositionOr(NextTurn(pos), asked, analyst);
    case Event::kResign:
      // A dead position has ended the game before anybody can resign it.
      return DeadPositionOr(Forfeit(asked), asked, analyst);
    case Event::kFlag:
    case Event::kBothFlags:
    case Event::kLeave:
    case Event::kIllegalMove:
      break;
  }
  return ForfeitUnlessProven(asked, analyst.Analyze(asked.QueryFor(asked.opponent())));
}

}  // namespace flagfall
