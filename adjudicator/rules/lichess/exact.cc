// Lichess's events, statuses and claims, with every "can this side still win?" put to the prover.
// A draw for want of a win needs a proof.
#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/explain.h"
#include "adjudicator/rules/by_proof.h"
#include "adjudicator/rules/endings.h"
#include "adjudicator/rules/lichess/lichess.h"
#include "adjudicator/rules/rule_book.h"

namespace flagfall {
namespace {

// The exact test is FIDE's, so that is what a ruling by it cites.
Ruling CitingFide(Ruling ruling) {
  ruling.article = kFideBook.ArticleFor(ruling.cause);
  return ruling;
}

Ruling ExactDrawOffer(const Incident& incident, Analyst& analyst) {
  const Color opponent = incident.opponent();
  const Analysis analysis = analyst.Analyze(incident.QueryFor(opponent));
  Ruling ruling =
      analysis.proof()
          ? LichessClaimGranted(incident, absl::StrCat(ColorName(opponent), " can never win: ",
                                                       ExplainReason(analysis, opponent)))
          : GoesOn(incident);
  ruling.RestOn(analysis, opponent);
  return ruling;
}

Ruling RuleByLichessExact(const Incident& incident, Analyst& analyst) {
  if (auto ruling = LichessRulingWithoutTest(incident)) return *std::move(ruling);
  Incident asked = WithFiftyMovesAtLeast(incident);
  // Whatever effort was asked for, a draw that Lichess gives is denied only after a real search.
  if (asked.effort != Effort::kFull) {
    asked.effort = LichessTestDraws(incident) ? Effort::kFull : Effort::kQuick;
  }
  if (IsForfeit(asked.event)) return CitingFide(ForfeitUnlessProven(asked, analyst));
  if (asked.event == Event::kDrawOffer) return ExactDrawOffer(asked, analyst);
  Ruling ruling = DeadPositionOr(GoesOn(asked), asked, analyst);
  return ruling.EndsGame() ? CitingFide(std::move(ruling)) : ruling;
}

}  // namespace

constinit const RuleBookDescriptor kLichessExactBook = {
    .key = "lichess-exact",
    .title = "Lichess exact",
    .protocol_value = 5,
    .is_exact = true,
    .covers = EveryVariant,
    .ending_on_the_board = LichessEndingOnTheBoard,
    .rule = RuleByLichessExact,
    .citations = kLichessCitations,
};

}  // namespace flagfall
