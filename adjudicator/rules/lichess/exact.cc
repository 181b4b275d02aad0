#include "adjudicator/rules/lichess/exact.h"

#include <algorithm>
#include <string>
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

Ruling ExactAfterMove(Incident incident, Analyst& analyst) {
  Ruling ruling = LichessRulingByTest(incident);
  // Quick effort finds no winning lines, so it would let every false draw stand. The search is paid
  // for only where Lichess would end the game.
  if (ruling.IsDraw() && incident.effort == Effort::kQuick) incident.effort = Effort::kFull;
  DeadPositionTest test(incident, analyst);
  if (ruling.IsDraw()) test.LookForAWin(incident, analyst);
  if (test.IsDead()) {
    ruling = CitingFide(Drawn(Cause::kDeadPosition, test.WhyDead()));
  } else if (ruling.IsDraw() && test.IsWinnable()) {
    ruling = NextTurn(incident.game.position());
  }
  return std::move(test).AddTo(std::move(ruling));
}

// Every other event turns on whether the opponent can still win.
Ruling ExactForPlayer(const Incident& incident, Analyst& analyst) {
  const Color opponent = incident.opponent();
  Analysis analysis = analyst.Analyze(incident.game.position(), incident.QueryFor(opponent));
  Ruling ruling;
  if (analysis.verdict() == Verdict::kUndetermined) {
    ruling = LichessRulingByTest(incident);
    absl::StrAppend(&ruling.explanation, " That is by Lichess's usual test, as it is undetermined ",
                    "whether ", ColorName(opponent),
                    " can win: ", ExplainReason(analysis, opponent), ".");
  } else if (incident.event != Event::kDrawOffer) {
    return CitingFide(ForfeitUnlessProven(incident, std::move(analysis)));
  } else if (analysis.verdict() == Verdict::kWinnable) {
    ruling = OfferStands(incident);
  } else {
    ruling = LichessClaimGranted(
        incident,
        absl::StrCat(ColorName(opponent), " can never win: ", ExplainReason(analysis, opponent)));
  }
  ruling.AddEvidence(std::move(analysis), opponent);
  return ruling;
}

}  // namespace

Ruling RuleByLichessExact(const Incident& incident, Analyst& analyst) {
  if (auto ruling = LichessRulingWithoutTest(incident)) return *std::move(ruling);
  // Here play always goes on for fifty moves, so a proof under a shorter limit would be false.
  Incident asked = incident;
  int& limit = asked.limits.move_limit;
  if (limit != 0) limit = std::max(limit, kFiftyMovePlies);
  return asked.event == Event::kMove ? ExactAfterMove(asked, analyst)
                                     : ExactForPlayer(asked, analyst);
}

}  // namespace flagfall
