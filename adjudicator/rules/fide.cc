#include "adjudicator/rules/fide.h"

#include <utility>

#include "adjudicator/rules/by_proof.h"
#include "adjudicator/rules/endings.h"

namespace flagfall {
namespace {

// Article 5.2.2: a draw if the position is dead, and else `otherwise`.
Ruling FideDeadPositionOr(Ruling otherwise, const Incident& incident, Analyst& analyst) {
  DeadPositionTest test(incident, analyst);
  if (test.IsDead()) otherwise = Drawn(Cause::kDeadPosition, test.WhyDead());
  return std::move(test).AddTo(std::move(otherwise));
}

// Articles 5.2.3, 9.2 and 9.3. Only the player to move may claim.
Ruling FideDrawOffer(const Incident& incident, Analyst& analyst) {
  const Position& pos = incident.game.position();
  if (auto ruling = DrawnByAgreement(incident)) return *std::move(ruling);
  if (incident.player() == pos.turn) {
    if (auto ruling = DrawnByRepetition(incident.game, 3)) return *std::move(ruling);
    if (auto ruling = DrawnByMoveCount(pos, kFiftyMovePlies)) return *std::move(ruling);
  }
  return FideDeadPositionOr(OfferStands(incident), incident, analyst);
}

}  // namespace

std::optional<Ruling> FideAutomaticDraw(const Incident& incident) {
  const int limit = incident.limits.move_limit ? incident.limits.move_limit : kSeventyFiveMovePlies;
  if (auto ruling = DrawnByMoveCount(incident.game.position(), limit)) {
    return Citing("FIDE 9.6.2", *std::move(ruling));
  }
  if (auto ruling = DrawnByRepetition(incident.game, 5)) {
    return Citing("FIDE 9.6.1", *std::move(ruling));
  }
  return std::nullopt;
}

Ruling RuleByFide(const Incident& incident, Analyst& analyst) {
  const Position& pos = incident.game.position();
  if (auto ruling = FideAutomaticDraw(incident)) return *std::move(ruling);
  switch (incident.event) {
    case Event::kDrawOffer:
      return FideDrawOffer(incident, analyst);
    case Event::kMove:
      return FideDeadPositionOr(NextTurn(pos), incident, analyst);
    case Event::kFlag:
    case Event::kResign:
    case Event::kLeave:
    case Event::kIllegalMove:
      break;
  }
  return ForfeitUnlessProven(incident,
                             analyst.Analyze(pos, incident.QueryFor(incident.opponent())));
}

}  // namespace flagfall
