#include "adjudicator/rules/fide.h"

#include <utility>

#include "adjudicator/notation/fen.h"
#include "adjudicator/rules/by_proof.h"
#include "adjudicator/rules/endings.h"

namespace flagfall {
namespace {

// A FEN may come without its move number, so the pieces must bear that number out.
bool AwaitsAFirstMove(const Position& pos) {
  const Position& start = StartPosition(pos.variant);
  return pos.move_number == 1 && pos.Men(kBlack) == start.Men(kBlack) &&
         (pos.turn == kBlack || pos.Men(kWhite) == start.Men(kWhite));
}

Ruling FideDrawOffer(const Incident& incident, Analyst& analyst) {
  if (auto ruling = DrawnByAgreement(incident)) {
    if (!AwaitsAFirstMove(incident.game.position())) return *std::move(ruling);
    return Citing("FIDE 5.2.3", PlayOn(Cause::kDrawOffered,
                                       "a draw can be agreed only once both players have moved"));
  }
  if (auto ruling = DrawnByClaim(incident)) return *std::move(ruling);
  return DeadPositionOr(OfferStands(incident), incident, analyst);
}

}  // namespace

std::optional<Ruling> DrawnByClaim(const Incident& incident) {
  if (incident.player() != incident.game.position().turn) return std::nullopt;
  if (auto ruling = DrawnByRepetition(incident.game, 3)) return ruling;
  return DrawnByMoveCount(incident.game.position(), kFiftyMovePlies);
}

std::optional<Ruling> DrawnBySeventyFiveMoves(const Incident& incident) {
  const int limit = incident.limits.move_limit;
  return DrawnByMoveCount(incident.game.position(), limit ? limit : kSeventyFiveMovePlies);
}

Ruling RuleByFide(const Incident& incident, Analyst& analyst) {
  // These need no claim, so they come before whatever else has happened.
  if (auto ruling = DrawnBySeventyFiveMoves(incident)) {
    return Citing("FIDE 9.6.2", *std::move(ruling));
  }
  if (auto ruling = DrawnByRepetition(incident.game, 5)) {
    return Citing("FIDE 9.6.1", *std::move(ruling));
  }
  switch (incident.event) {
    case Event::kDrawOffer:
      return FideDrawOffer(incident, analyst);
    case Event::kMove:
      return DeadPositionOr(NextTurn(incident.game.position()), incident, analyst);
    case Event::kFlag:
    case Event::kBothFlags:
    case Event::kResign:
    case Event::kLeave:
    case Event::kIllegalMove:
      break;
  }
  return ForfeitUnlessProven(incident, analyst.Analyze(incident.QueryFor(incident.opponent())));
}

}  // namespace flagfall
