#include "adjudicator/rules/lichess/exact.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/explain.h"
#include "adjudicator/rules/by_proof.h"
#include "adjudicator/rules/endings.h"
#include "adjudicator/rules/fide.h"
#include "adjudicator/rules/lichess/lichess.h"

namespace flagfall {
namespace {

// The exact test is FIDE's, so that is what a ruling by it cites.
Ruling CitingFide(Ruling ruling) {
  ruling.article = ArticleFor(ruling.cause, kFideCitations);
  return ruling;
}

Ruling ExactAfterMove(const Incident& incident, Analyst& analyst) {
  Ruling ruling = DeadPositionOr(NextTurn(incident.game.position()), incident, analyst);
  return ruling.EndsGame() ? CitingFide(std::move(ruling)) : ruling;
}

// Every other event turns on whether the opponent can still win.
Ruling ExactForPlayer(const Incident& incident, Analyst& analyst) {
  const Color opponent = incident.opponent();
  const Analysis analysis = analyst.Analyze(incident.QueryFor(opponent));
  if (incident.event != Event::kDrawOffer) {
    return CitingFide(ForfeitUnlessProven(incident, analysis));
  }
  Ruling ruling =
      analysis.proof()
          ? LichessClaimGranted(incident, absl::StrCat(ColorName(opponent), " can never win: ",
                                                       ExplainReason(analysis, opponent)))
          : OfferStands(incident);
  ruling.RestOn(analysis, opponent);
  return ruling;
}

}  // namespace

Ruling RuleByLichessExact(const Incident& incident, Analyst& analyst) {
  if (auto ruling = LichessRulingWithoutTest(incident)) return *std::move(ruling);
  Incident asked = WithFiftyMovesAtLeast(incident);
  // Whatever effort was asked for, a draw that Lichess gives is denied only after a real search.
  if (asked.effort != Effort::kFull) {
    asked.effort = LichessTestDraws(incident) ? Effort::kFull : Effort::kQuick;
  }
  return asked.event == Event::kMove ? ExactAfterMove(asked, analyst)
                                     : ExactForPlayer(asked, analyst);
}

}  // namespace flagfall
