#include "adjudicator/rules/fide.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/prover/explain.h"
#include "adjudicator/rules/endings.h"

namespace flagfall {
namespace {

Ruling WithAnalysis(Ruling ruling, Analysis analysis, Color analyzed) {
  ruling.search_end = SearchEndOf(analysis);
  ruling.analysis = std::move(analysis);
  ruling.analyzed = analyzed;
  return ruling;
}

// Articles 6.9 and 5.1.2.
Ruling FideForfeit(const Incident& incident, Analyst& prover) {
  const Color opponent = incident.opponent();
  Analysis analysis = prover.Analyze(incident.game.position(), incident.QueryFor(opponent));
  const std::string name = ColorName(opponent);
  const std::string reason = ExplainReason(analysis, opponent);
  Ruling ruling;
  if (analysis.verdict() == Verdict::kUnwinnable) {
    ruling = ForfeitDrawn(incident, absl::StrCat(name, " could never have won: ", reason));
  } else if (analysis.verdict() == Verdict::kWinnable) {
    ruling = Forfeit(incident, absl::StrCat("A win was still possible: ", reason, "."));
  } else {
    ruling = Forfeit(
        incident, absl::StrCat("A draw needs proof that ", name,
                               " could never have won, and that is undetermined: ", reason, "."));
  }
  return WithAnalysis(std::move(ruling), std::move(analysis), opponent);
}

// Article 5.2.2: a draw if the position is dead, and else `otherwise`.
Ruling FideDeadPositionOr(Ruling otherwise, const Incident& incident, Analyst& prover) {
  const Position& pos = incident.game.position();
  std::array<Analysis, 2> analyses;
  for (Color side : kColors) {
    Analysis& analysis = analyses[side] = prover.Analyze(pos, incident.QueryFor(side));
    if (analysis.verdict() == Verdict::kUnwinnable) continue;
    if (analysis.verdict() == Verdict::kUndetermined) {
      absl::StrAppend(&otherwise.explanation, " Whether the position is dead is undetermined: ",
                      ExplainReason(analysis, side), ".");
    }
    return WithAnalysis(std::move(otherwise), std::move(analysis), side);
  }
  Ruling dead = Drawn("neither side can ever win");
  for (Color side : kColors) {
    absl::StrAppend(&dead.explanation, " ", ColorName(side), " cannot because ",
                    ExplainReason(analyses[side], side), ".");
  }
  // Show the harder half of the proof.
  const Color shown = analyses[kWhite].reason() == Reason::kMaterial ? kBlack : kWhite;
  return WithAnalysis(std::move(dead), std::move(analyses[shown]), shown);
}

// Articles 5.2.3, 9.2 and 9.3. Only the player to move may claim.
Ruling FideDrawOffer(const Incident& incident, Analyst& prover) {
  const Position& pos = incident.game.position();
  if (auto ruling = DrawnByAgreement(incident)) return *std::move(ruling);
  if (incident.player() == pos.turn) {
    if (auto ruling = DrawnByRepetition(incident.game, 3)) return *std::move(ruling);
    if (auto ruling = DrawnByMoveCount(pos, 100)) return *std::move(ruling);
  }
  return FideDeadPositionOr(OfferStands(incident), incident, prover);
}

}  // namespace

std::optional<Ruling> FideAutomaticDraw(const Incident& incident) {
  const Position& pos = incident.game.position();
  const int limit = incident.limits.move_limit;
  if (auto ruling = DrawnByMoveCount(pos, limit ? limit : 150)) return ruling;
  return DrawnByRepetition(incident.game, 5);
}

Ruling RuleByFide(const Incident& incident, Analyst& prover) {
  if (auto ruling = FideAutomaticDraw(incident)) return *std::move(ruling);
  if (incident.event == Event::kDrawOffer) return FideDrawOffer(incident, prover);
  if (incident.event != Event::kMove) return FideForfeit(incident, prover);
  return FideDeadPositionOr(NextTurn(incident.game.position()), incident, prover);
}

}  // namespace flagfall
